package dev.kagari.backends.gdrive;

import dev.kagari.api.storage.Revision;
import dev.kagari.backends.drives.JsonReply;
import dev.kagari.backends.remote.Digests;
import dev.kagari.backends.remote.RetryableException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HexFormat;

/**
 * What Drive says of a file.
 *
 * @param revision the MD5 of its bytes, which unlike Drive's own revision can be matched to a download
 */
record DriveFile(String id, String name, Revision revision, Instant modified) {
    static final String FIELDS = "id,name,md5Checksum,modifiedTime";
    /** By Drive's clock, so that every device finds the same order. */
    static final Comparator<DriveFile> OLDEST_FIRST =
            Comparator.comparing(DriveFile::modified).thenComparing(DriveFile::id);

    static DriveFile of(JsonReply file) throws RetryableException {
        try {
            return new DriveFile(
                    file.neededText("id"),
                    file.neededText("name"),
                    new Revision(file.neededText("md5Checksum")),
                    Instant.parse(file.text("modifiedTime")));
        } catch (DateTimeException e) {
            throw RetryableException.garbled();
        }
    }

    static Revision revisionOf(byte[] bytes) {
        return new Revision(HexFormat.of().formatHex(Digests.md5(bytes)));
    }
}
