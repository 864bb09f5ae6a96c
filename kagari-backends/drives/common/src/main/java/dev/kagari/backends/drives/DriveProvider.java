package dev.kagari.backends.drives;

import dev.kagari.api.storage.AccountProvider;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.wiring.Setting;
import dev.kagari.backends.remote.Network;
import dev.kagari.backends.remote.RemoteBackend;
import dev.kagari.backends.remote.RemoteService;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.function.Consumer;

/** Offers a backend in the game's own folder of a player's drive. */
public abstract class DriveProvider implements AccountProvider {
    private final OAuthVendor authority;

    protected DriveProvider(OAuthVendor authority) {
        this.authority = authority;
    }

    /** Makes the service, without calling it. */
    protected abstract RemoteService serviceIn(Account account);

    @Override
    public final String name() {
        return authority.type();
    }

    @Override
    public final String description() {
        return "Keeps saves in the game's own folder of the player's " + authority.title() + ".";
    }

    @Override
    public final List<Setting<?>> settings() {
        return Registration.settings(authority);
    }

    @Override
    public final Backend open(Context context) {
        Network network = Network.of(context);
        var account = new Account(Registration.of(authority, context), network);
        return new RemoteBackend(serviceIn(account), account.failures(), network.retryClock());
    }

    @Override
    public final void signIn(Context context, Consumer<URI> browser) throws IOException {
        new SignIn(Registration.of(authority, context), Network.of(context)).run(browser);
    }
}
