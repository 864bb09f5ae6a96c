package dev.kagari.backends.dropbox;

import dev.kagari.backends.drives.Account;
import dev.kagari.backends.drives.DriveProvider;
import dev.kagari.backends.drives.OAuthVendor;
import dev.kagari.backends.remote.RemoteService;

/** {@code dropbox}. */
public final class DropboxProvider extends DriveProvider {
    /** Dropbox returns only to the very address that was registered. */
    private static final int PORT = 17_653;

    public DropboxProvider() {
        super(new OAuthVendor(
                "dropbox",
                "Dropbox",
                "https://www.dropbox.com/oauth2/authorize?token_access_type=offline",
                "https://api.dropboxapi.com/oauth2/token",
                "files.content.read files.content.write files.metadata.read",
                "localhost",
                PORT,
                /* needsSecret= */ false));
    }

    @Override
    protected RemoteService serviceIn(Account account) {
        return new DropboxService(account);
    }
}
