package dev.kagari.backends.drives;

import static java.util.Objects.requireNonNullElse;

import dev.kagari.api.Value;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.util.Map;
import java.util.Optional;

/** The refresh token on this device. */
record TokenFile(Registration registration) {
    /** Nothing if the file is missing, damaged, or from another registration. */
    Optional<String> read() throws IOException {
        try {
            Optional<JsonReply> stored = PrivateFiles.read(registration.tokenFile())
                    .map(JsonReply::parse)
                    .filter(json -> json.text("audience").equals(registration.audience()));
            if (stored.isPresent()) {
                // A backup may have put it back for all to read.
                PrivateFiles.restrict(registration.tokenFile());
            }
            return stored.flatMap(json -> json.optionalText("refreshToken"));
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    void write(String refreshToken) throws IOException {
        try {
            PrivateFiles.replace(
                    registration.tokenFile(),
                    JsonReply.write(Map.of(
                            "audience", Value.of(registration.audience()), "refreshToken", Value.of(refreshToken))));
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private IOException unusable(IOException cause) {
        String why = cause instanceof FileSystemException refusal
                ? requireNonNullElse(refusal.getReason(), "it is not allowed, or a file is in the way")
                : cause.getMessage();
        return new IOException(
                "The sign-in cannot be kept in %s: %s. Set \"tokenFile\" to another place."
                        .formatted(registration.tokenFile(), why),
                cause);
    }
}
