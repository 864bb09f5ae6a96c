package dev.kagari.backends.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustedRootsTest {
    private static final char[] PASSWORD = "for a test".toCharArray();

    @Test
    void serverIsTrustedOnlyOnceTheSystemHasItsRoot(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("scanner.p12");
        new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "scanner",
                        "-dname",
                        "CN=localhost",
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        new String(PASSWORD))
                .start()
                .waitFor();
        KeyStore scanner = KeyStore.getInstance(file.toFile(), PASSWORD);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(scanner, PASSWORD);
        SSLContext server = SSLContext.getInstance("TLS");
        server.init(keys.getKeyManagers(), null, null);

        assertThat(greeting(server, TrustedRoots.withJavas(scanner))).isEqualTo(7);
        assertThatThrownBy(() -> greeting(server, TrustedRoots.context())).isInstanceOf(SSLHandshakeException.class);
    }

    private static int greeting(SSLContext server, SSLContext client) throws IOException {
        try (ServerSocket listener =
                        server.getServerSocketFactory().createServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket socket =
                        client.getSocketFactory().createSocket(listener.getInetAddress(), listener.getLocalPort())) {
            new Thread(new FutureTask<>(() -> {
                        try (Socket accepted = listener.accept()) {
                            accepted.getOutputStream().write(7);
                        }
                        return listener;
                    }))
                    .start();
            return socket.getInputStream().read();
        }
    }
}
