package dev.kagari.torture.disk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A file or a folder of the simulated disk: what programs see of it, and what a power cut could leave of it. */
sealed interface Node {
    /** What lies on the platter, as a value. */
    sealed interface Remains {
        Node mount();
    }

    record FileRemains(String content) implements Remains {
        @Override
        public File mount() {
            var file = new File();
            file.content = content;
            file.sync();
            return file;
        }

        @Override
        public String toString() {
            return content.length() + " bytes";
        }
    }

    record FolderRemains(Map<String, Remains> entries) implements Remains {
        @Override
        public Folder mount() {
            var folder = new Folder();
            entries.forEach((name, remains) -> folder.link(name, remains.mount()));
            folder.sync();
            return folder;
        }

        @Override
        public String toString() {
            return new TreeMap<>(entries).toString();
        }
    }

    /** Makes this node durable, but neither its entry in the folder above nor the nodes below. */
    void sync();

    Set<? extends Remains> afterPowerCut();

    /** Its bytes are held as text of one character each, which is immutable and compares by value. */
    final class File implements Node {
        private String content = "";
        private String synced = "";

        byte[] bytes() {
            return content.getBytes(ISO_8859_1);
        }

        void truncate() {
            content = "";
        }

        void write(int position, byte[] bytes) {
            content = new StringBuilder(content)
                    .replace(position, position + bytes.length, new String(bytes, ISO_8859_1))
                    .toString();
        }

        @Override
        public void sync() {
            synced = content;
        }

        /** The length and each half of the data reach the disk apart from one another, in any order. */
        @Override
        public Set<FileRemains> afterPowerCut() {
            var outcomes = new LinkedHashSet<>(List.of(synced, content));
            if (outcomes.size() > 1) {
                String head = content.substring(0, content.length() / 2);
                String tail = content.substring(head.length());
                outcomes.addAll(List.of(
                        "",
                        head,
                        head + "\0".repeat(tail.length()),
                        "\0".repeat(head.length()) + tail,
                        "\0".repeat(content.length())));
            }
            return outcomes.stream().map(FileRemains::new).collect(Collectors.toSet());
        }
    }

    final class Folder implements Node {
        private final Map<String, Node> entries = new TreeMap<>();
        private final List<Consumer<Map<String, Node>>> unsynced = new ArrayList<>();
        private Map<String, Node> synced = Map.of();

        Map<String, Node> entries() {
            return Collections.unmodifiableMap(entries);
        }

        void link(String name, Node node) {
            change(all -> all.put(name, node));
        }

        void unlink(String name) {
            change(all -> all.remove(name));
        }

        /** Atomic, as the file systems in use make it. */
        void rename(String from, String to) {
            Node node = entries.get(from);
            change(all -> {
                all.remove(from);
                all.put(to, node);
            });
        }

        @Override
        public void sync() {
            synced = Map.copyOf(entries);
            unsynced.clear();
        }

        /** Any choice of the changes since the last sync may have landed, a later one without an earlier. */
        @Override
        public Set<FolderRemains> afterPowerCut() {
            var listings = new HashSet<>(Set.of(synced));
            for (Consumer<Map<String, Node>> change : unsynced) {
                for (Map<String, Node> without : List.copyOf(listings)) {
                    var with = new HashMap<>(without);
                    change.accept(with);
                    listings.add(with);
                }
            }
            var outcomes = new HashSet<FolderRemains>();
            for (Map<String, Node> listing : listings) {
                List<Set<Map.Entry<String, Remains>>> choices = listing.entrySet().stream()
                        .map(entry -> entry.getValue().afterPowerCut().stream()
                                .map(remains -> Map.<String, Remains>entry(entry.getKey(), remains))
                                .collect(Collectors.toSet()))
                        .toList();
                for (List<Map.Entry<String, Remains>> chosen : Sets.cartesianProduct(choices)) {
                    outcomes.add(new FolderRemains(
                            chosen.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue))));
                }
            }
            return outcomes;
        }

        private void change(Consumer<Map<String, Node>> change) {
            change.accept(entries);
            unsynced.add(change);
        }
    }
}
