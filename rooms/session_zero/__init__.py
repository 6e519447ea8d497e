"""Session zero: a group answers a questionnaire, and the pooled answers are its pact."""
