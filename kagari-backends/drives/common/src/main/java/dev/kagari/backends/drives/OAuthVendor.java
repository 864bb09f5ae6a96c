package dev.kagari.backends.drives;

/**
 * How one vendor does OAuth.
 *
 * @param type the backend's name in a wiring
 * @param title the drive's name for a player
 * @param page where the player consents, with any parameters of the vendor's own
 * @param loopback the name by which the vendor lets a browser return to this machine
 * @param port the default port to return to, or 0 if the vendor takes any
 */
public record OAuthVendor(
        String type,
        String title,
        String page,
        String tokenAddress,
        String scope,
        String loopback,
        int port,
        boolean needsSecret) {
    /** The part of Microsoft's addresses that says whose accounts may sign in. */
    static final String ANY_TENANT = "/common/";

    boolean hasTenants() {
        return tokenAddress.contains(ANY_TENANT);
    }
}
