"""What happens in a ship battle. Places, rooms and targets are given by name, as plain text."""
