package dev.kagari.core.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.kagari.api.Kagari;
import dev.kagari.api.WiringException;
import dev.kagari.api.tooling.Bindings;
import dev.kagari.api.tooling.Tooling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WiringFileTest {
    private static final String YAML = """
            # Zoë's wiring
            game: tide
            backends:
              tab:  {type: session}
              disk: {type: filesystem, path: my files, codecs: [gzip]} # a comment
            autosave:
              timing: {type: debounced, ms: 200}
              tee:
                - {type: rollingSnapshots, backend: tab, keep: 50}
                - timing: manual
                  transforms: [{type: truncateHistory, keep: 20}, stripHistory]
                  tee: [{type: singleSlot, backend: disk}]
            manual: {backend: disk, slots: 4}
            history: {strategy: snapshot, persist: tab}
            """;
    private static final String JSON = """
            {
            \t"$schema": "wiring.schema.json", "game":"tide",
            \t"backends": {"tab": {"type": "session"},
            \t\t"disk":\t{"type": "filesystem", "path": "my\\u0020files", "codecs": [{"type": "gzip"}]}},
            \t"autosave": {"timing": {"type": "debounced", "ms":200}, "tee": [
            \t\t{"type": "rollingSnapshots", "backend": "tab", "keep": 50},
            \t\t{"timing": "manual", "transforms": [{"type": "truncateHistory", "keep": 20}, "stripHistory"],
            \t\t "tee": [{"type": "singleSlot", "backend": "disk"}]}]},
            \t"manual": {"backend": "disk", "slots": 4},
            \t"history": {"strategy": "snapshot", "window": null, "persist": "tab"}
            }
            """;

    @TempDir
    Path folder;

    private Kagari.Builder builder(String text) throws IOException {
        return Kagari.builder()
                .data(folder.resolve("data"))
                .config(Files.writeString(folder.resolve("wiring.yaml"), text));
    }

    private String tree(String text) throws IOException {
        return String.join("\n", Tooling.of(builder(text)).check().tree()) + "\n";
    }

    @Test
    void fileIsDrawnAsItsTreeAndOpensNothing() throws IOException {
        assertThat(tree(YAML)).isEqualTo("""
                autosave
                └─ debounced(ms: 200)
                   └─ tee
                      ├─ rollingSnapshots(keep: 50) → tab
                      └─ manual
                         └─ truncateHistory(keep: 20)
                            └─ stripHistory
                               └─ tee
                                  └─ singleSlot → disk
                manual
                └─ manualSlots(4 and quick) → disk
                history
                └─ snapshot, unbounded, persisted → tab
                meta
                └─ → disk
                backends
                ├─ disk: gzip → filesystem(path: my files)
                └─ tab: session
                """);
        assertThat(Tooling.of(builder(YAML)).check().game()).isEqualTo("tide");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void byteOrderMarkCrlfAndJsonChangeNothing() throws IOException {
        for (String text : List.of(YAML, JSON)) {
            assertThat(tree("\uFEFF" + text.replace("\n", "\r\n")))
                    .isEqualTo(tree(text))
                    .isEqualTo(tree(YAML));
        }
    }

    @Test
    void whatIsLeftOutComesFromThePreset() throws IOException {
        assertThat(Tooling.of(builder("# nothing yet")).check().tree())
                .isEqualTo(Tooling.of(Kagari.builder()).check().tree());
        assertThat(Tooling.of(builder("preset: desktop")).check().tree())
                .isEqualTo(
                        Tooling.of(Kagari.builder().preset("desktop")).check().tree());
        assertThat(tree("autosave: {timing: manual}")).contains("manual", "rollingSnapshots(keep: 3) → default");
        assertThat(tree("backends: {default: memory}"))
                .contains("default: memory")
                .doesNotContain("filesystem");
        assertThat(Tooling.of(builder(YAML).manualSlots(20)).check().tree())
                .anyMatch(line -> line.contains("20 and quick"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            backends:;  d: {type: flie}                       | 2 | "flie". Use one of [account, filesystem
            backends:;  d:;    type: filesystem;    pth: x    | 4 | no setting "pth". Use one of [path]
            backends:;  d: {path: x}                          | 2 | "type" is missing
            backends:;  d: memory;  d: session                | 3 | "d" is given twice
            ;;autosav: {}                                     | 3 | no key "autosav". Use one of [$schema, autosave,
            preset: epic                                      | 1 | [desktop, novel, web-large, web-small]
            backends: {d: memory};manual:;  backend: disk     | 3 | "disk" in this file. Use one of [d, default]
            manual:;  slots: -1                               | 2 | "slots" must be a whole number from 0
            autosave:;  timing:;    type: debounced;    ms: 0 | 4 | "ms" must be a whole number from 1
            autosave:;  timing: {type: debounced, ms: 1.5}    | 2 | "ms" must be a whole number
            autosave:;  timing: soon                          | 2 | [debounced, immediate, manual]
            autosave:;  transforms:;  - truncateHistory       | 3 | "keep" is missing
            autosave:;  transforms: stripHistory              | 2 | must be a list
            autosave:;  tee: []                               | 2 | no branches
            autosave:;  tee:;  - {type: ring, backend: default} | 3 | [rollingSnapshots, singleSlot, tee]
            autosave:;  tee:;  - {type: singleSlot}           | 3 | "backend" is missing
            autosave:;  type: singleSlot;  keep: 3            | 3 | no key "keep"
            autosave: &a;  tee: [*a]                          | 1 | aliases repeat without end
            history: {strategy: delta}                        | 1 | [diff, snapshot]
            ;codecs: [hmac]                                   | 2 | "key" is missing
            ;game: ${NO_SUCH_VARIABLE}                        | 2 | NO_SUCH_VARIABLE is not set
            manual:;\tslots: 3                                | 2 | Indent with spaces
            manual: {slots: 3;history: {}                     | 2 | from line 1
            backends:;  s: {type: synced, local: default}     | 2 | "remote" is missing
            backends:;  s:;    type: synced;    local: dsk    | 4 | "dsk" in this file
            backends:;  s: {type: synced, local: default, remote: default} | 2 | two different backends
            backends:;  r: memory;  default: {type: synced, local: default, remote: r} | 3 | cannot be a half
            backends:;  r: {type: memory, codecs: [gzip]};  s: {type: synced, local: default, remote: r} | 3 | Move them to "s"
            backends:;  r: memory;  s: {type: synced, local: default, remote: r};manual: {backend: s};meta: {backend: r} | 3 | Use "s" there
            - a list                                          | 1 | must be a mapping
            """)
    void errorNamesFileLineCauseAndRemedy(String lines, int line, String message) {
        assertThatThrownBy(() -> builder(lines.replace(';', '\n')).open())
                .isInstanceOf(WiringException.class)
                .hasMessageContainingAll("wiring.yaml:" + line + ": ", message);
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void hugeAndBottomlessFilesAreRefused() {
        assertThatThrownBy(() -> tree("#".repeat(2 << 20))).hasMessageContaining("1 MiB");
        assertThatThrownBy(() -> tree("autosave: " + "[".repeat(50_000))).hasMessageContaining("nested more than 64");
    }

    @Test
    void variablesAreFilledInButNeitherTheyNorSecretsAreShown() throws IOException {
        Path file = Files.writeString(folder.resolve("w.yaml"), """
                codecs: [{type: hmac, key: swordfish}]
                backends: {default: {type: filesystem, path: "${USER}/$${as is}"}}
                """);
        WiringSource source = WiringFile.read(YamlNode.read(file, Map.of("USER", "$1 zoë")::get), null, Set.of());
        assertThat(source.declared().get(0).backend().settings()).containsEntry("path", "$1 zoë/${as is}");
        var plan = new WiringPlan(
                source,
                new WiringPlan.Overrides(null, null, null, null, null, null, Map.of()),
                new ProviderCatalog(getClass().getClassLoader(), Bindings.NONE));
        assertThat(WiringDiagram.of(plan) + " " + source.wiring())
                .contains("key: ***", "${USER}")
                .doesNotContain("swordfish", "zoë");
        assertThatThrownBy(() -> tree("codecs: [{type: hmac, key: \"swordfish}]"))
                .message()
                .doesNotContain("swordfish");
    }

    @Test
    void carryingIsOnUnlessTurnedOffAndTransformsReplaceThoseOfThePreset() throws IOException {
        assertThat(tree("carry: true")).isEqualTo(tree("# nothing"));
        assertThat(tree("carry: false")).contains("carry\n└─ only when asked");
        assertThat(tree("autosave: {timing: immediate}")).contains("stripHistory");
        assertThat(tree("autosave: {transforms: []}")).doesNotContain("stripHistory");
        assertThat(tree("manual: {type: manualSlots}")).isEqualTo(tree("# nothing"));
        assertThatThrownBy(() -> tree("manual: {type: singleSlot}")).hasMessageContaining("Use manualSlots");
    }
}
