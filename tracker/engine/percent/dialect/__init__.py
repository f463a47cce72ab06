"""Effect sentences in the percent system: how they are read, and how they run."""
