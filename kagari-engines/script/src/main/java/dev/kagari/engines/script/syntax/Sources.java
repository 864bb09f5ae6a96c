package dev.kagari.engines.script.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.StoryException;
import dev.kagari.api.backport.Hex;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads and parses a script's files, and hashes them all. */
public final class Sources {
    private static final int MAX_MEBIBYTES = 16;
    private static final int MAX_FILES = 4096;

    private final Problems problems;
    private final Set<Path> read = new HashSet<>();
    private final MessageDigest digest = sha256();
    private long bytes;

    public Sources(Problems problems) {
        this.problems = problems;
    }

    public Item.Mod parseRoot(Path file) throws IOException {
        SourceFile source = read(file, "");
        var name = new Name("crate", new SourceSpan(source, 0, 0));
        return new Item.Mod(name, parse(source, 0));
    }

    /** For a script of one clean file, the SHA-256 of that file. */
    public String hash() {
        return Hex.of(digest.digest());
    }

    /** The items of {@code mod name;}, which stands at some depth of nesting. */
    List<Item> parseModule(Name name, int depth) {
        Path file = name.span().source().file().resolveSibling(name.text() + ".kagari");
        try {
            if (read.contains(file.toRealPath())) {
                problems.add(
                        name.span(),
                        file.getFileName() + " is already part of the script. Reach its items with `use`.");
                return List.of();
            }
            return parse(read(file, "\0" + name.text() + "\0"), depth);
        } catch (IOException e) {
            String why = e instanceof NoSuchFileException ? "does not exist" : "cannot be read";
            problems.add(name.span(), String.format("%s %s. Put the module's items in that file.", file, why));
            return List.of();
        }
    }

    private List<Item> parse(SourceFile source, int depth) {
        int before = problems.count();
        try {
            return new ItemParser(TokenStream.of(source, problems, depth), this).file();
        } finally {
            if (problems.count() > before) {
                MissingQuotes.blame(source);
            }
        }
    }

    private SourceFile read(Path file, String label) throws IOException {
        bytes += Files.size(file);
        read.add(file.toRealPath());
        if (bytes > MAX_MEBIBYTES << 20 || read.size() > MAX_FILES) {
            throw invalid(String.format(
                    "%s: a script may be up to %s MiB, in up to %s files. Split it into several stories.",
                    file, MAX_MEBIBYTES, MAX_FILES));
        }
        try {
            String text = UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(Files.readAllBytes(file)))
                    .toString()
                    .replaceFirst("^\uFEFF", "")
                    .replaceAll("\r\n?", "\n");
            digest.update((label + text).getBytes(UTF_8));
            return new SourceFile(file, text);
        } catch (CharacterCodingException e) {
            throw invalid(file + ": the file is not UTF-8 text. Save it with the encoding UTF-8.");
        }
    }

    private static StoryException invalid(String message) {
        return new StoryException(StoryException.Kind.INVALID, message);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
