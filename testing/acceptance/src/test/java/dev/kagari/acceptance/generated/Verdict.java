package dev.kagari.acceptance.generated;

/** An outcome, and what was wrong if anything was. */
record Verdict(Outcome outcome, String why) {}
