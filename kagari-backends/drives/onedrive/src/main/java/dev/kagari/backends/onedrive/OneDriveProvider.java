package dev.kagari.backends.onedrive;

import dev.kagari.backends.drives.Account;
import dev.kagari.backends.drives.Authority;
import dev.kagari.backends.drives.DriveProvider;
import dev.kagari.backends.remote.Service;

/** {@code onedrive}. */
public final class OneDriveProvider extends DriveProvider {
    public OneDriveProvider() {
        super(new Authority(
                "onedrive",
                "OneDrive",
                "https://login.microsoftonline.com/common/oauth2/v2.0/authorize",
                "https://login.microsoftonline.com/common/oauth2/v2.0/token",
                "Files.ReadWrite.AppFolder offline_access",
                "localhost",
                0,
                /* needsSecret= */ false));
    }

    @Override
    protected Service serviceIn(Account account) {
        return new OneDriveService(new Graph(account), account.createdFiles());
    }
}
