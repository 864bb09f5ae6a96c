package dev.kagari.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import picocli.CommandLine;

/** The version, as Maven notes it in the command's jar. */
final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
        var build = new Properties();
        try (InputStream in =
                Version.class.getResourceAsStream("/META-INF/maven/dev.kagari/kagari-cli/pom.properties")) {
            build.load(requireNonNull(in));
        }
        return new String[] {"Kagari " + build.getProperty("version")};
    }
}
