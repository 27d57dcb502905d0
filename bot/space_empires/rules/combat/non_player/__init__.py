"""Forces that play themselves, as the books record_book_rule."""
