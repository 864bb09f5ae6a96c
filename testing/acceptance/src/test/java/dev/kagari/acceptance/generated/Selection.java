package dev.kagari.acceptance.generated;

/** An option taken at a menu, both by their hidden identities. */
record Selection(Place menu, int arm, boolean isPause) {}
