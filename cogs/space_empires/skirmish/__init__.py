"""Small fights: /attack, the defender's answer, and Fight it."""
