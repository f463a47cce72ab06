"""What the dialects say of a sentence that could be meant in two ways."""

HOW_FAR = "Its last words could be about both parts, or only the last. Give each its own sentence."
USER_OR_TARGET = 'That could be the user, or the target. Say who: "you", or "the target".'
