package dev.kagari.web.visit;

import java.nio.file.Path;
import java.util.concurrent.Executor;

/** Makes the tab sessions of one server. */
public interface TabSessionFactory {
    /**
     * What a page must know before its first command.
     *
     * @param mode {@code player} or {@code preview}
     */
    record Welcome(String mode, String title, String scope) {
        public static Welcome to(String mode, Path story, String scope) {
            Path file = story.toAbsolutePath().normalize();
            String name = String.valueOf(file.getFileName()).replaceFirst("(\\.ink)?\\.[^.]*$", "");
            // A script's first file is often called main, which says less than the folders above it.
            String title = name;
            for (int i = file.getNameCount() - 2; i >= 0 && title.matches("main|src|v[0-9.]+"); i--) {
                title = file.getName(i).toString();
            }
            return new Welcome(mode, title, scope.isEmpty() ? "" : ShortHash.of(scope));
        }
    }

    Welcome welcome();

    /**
     * Must not wait for the page or for storage.
     *
     * @param turn runs work of the session's own between its commands
     */
    TabSession newSession(String browser, Page page, Executor turn);
}
