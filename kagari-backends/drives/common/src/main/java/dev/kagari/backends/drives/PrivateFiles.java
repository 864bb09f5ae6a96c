package dev.kagari.backends.drives;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Small files that only the user can read. */
final class PrivateFiles {
    private static final int LARGEST = 64 << 10;
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    private PrivateFiles() {}

    /** No more than the first 64 KiB, or nothing if there is no such file. */
    static Optional<byte[]> read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(in.readNBytes(LARGEST));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Leaves the old content or the new, and lets nobody else see either. */
    static void replace(Path file, byte[] bytes) throws IOException {
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Path draft = Files.createTempFile(folder, ".sign-in", ".tmp");
        try {
            restrict(draft);
            Files.write(draft, bytes, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    static void restrict(Path file) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        AclFileAttributeView acl = Files.getFileAttributeView(file, AclFileAttributeView.class);
        if (posix != null) {
            if (!isPrivate(posix)) {
                posix.setPermissions(OWNER_ONLY);
            }
            // A memory card's file system takes the change and ignores it.
            if (isPrivate(posix)) {
                return;
            }
        } else if (acl != null) {
            // What an administrator's program makes belongs to that group, in which a normal launch is not.
            acl.setAcl(Stream.concat(Stream.of(acl.getOwner()), user(file).stream())
                    .distinct()
                    .map(who -> AclEntry.newBuilder()
                            .setType(AclEntryType.ALLOW)
                            .setPrincipal(who)
                            .setPermissions(EnumSet.allOf(AclEntryPermission.class))
                            .build())
                    .toList());
            return;
        }
        throw new IOException("its disk cannot keep a file from other users");
    }

    private static boolean isPrivate(PosixFileAttributeView file) throws IOException {
        return file.readAttributes().permissions().stream()
                .allMatch(right -> right.name().startsWith("OWNER"));
    }

    private static Optional<UserPrincipal> user(Path file) throws IOException {
        String domain = System.getenv("USERDOMAIN");
        String name = (domain == null ? "" : domain + "\\") + System.getProperty("user.name");
        try {
            return Optional.of(
                    file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(name));
        } catch (UserPrincipalNotFoundException e) {
            return Optional.empty();
        }
    }
}
