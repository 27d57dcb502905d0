from bot.narration.text import width
from bot.narration.topics import LONGEST_TOPIC, topics


def test_every_file_of_topics_is_loaded_and_no_key_is_used_twice():
    keys = [topic.key for topic in topics()]
    assert {"burn-bryte", "space-empires"} <= set(keys)
    assert len(keys) == len(set(keys))


def test_a_topic_fits_one_message_and_needs_no_wide_screen():
    for topic in topics():
        assert width(topic.text) <= LONGEST_TOPIC, topic.key
        assert "```" not in topic.text and " | " not in topic.text, topic.key
