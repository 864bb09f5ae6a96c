package dev.kagari.backends.remote;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.Security;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Java's root certificates, and those of Windows, where an antivirus product that scans HTTPS installs its own. */
final class TrustedRoots {
    private static final String OF_WINDOWS = "Windows-ROOT";

    private TrustedRoots() {}

    static SSLContext context() throws IOException {
        try {
            // A game that names a trust store of its own means that one alone.
            if (Security.getProviders("KeyStore." + OF_WINDOWS) == null
                    || System.getProperty("javax.net.ssl.trustStore") != null) {
                return SSLContext.getDefault();
            }
            KeyStore system = KeyStore.getInstance(OF_WINDOWS);
            system.load(null, null);
            return withJavas(system);
        } catch (GeneralSecurityException e) {
            throw new IOException("The trusted certificates cannot be read. Check this Java's installation.", e);
        }
    }

    static SSLContext withJavas(KeyStore system) throws GeneralSecurityException, IOException {
        KeyStore both = KeyStore.getInstance(KeyStore.getDefaultType());
        both.load(null, null);
        for (TrustManagerFactory source : List.of(trusting(null), trusting(system))) {
            for (X509Certificate root : ((X509TrustManager) source.getTrustManagers()[0]).getAcceptedIssuers()) {
                both.setCertificateEntry("root-" + both.size(), root);
            }
        }
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trusting(both).getTrustManagers(), null);
        return context;
    }

    /** Null stands for Java's own. */
    private static TrustManagerFactory trusting(@Nullable KeyStore roots) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(roots);
        return factory;
    }
}
