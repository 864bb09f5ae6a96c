package dev.kagari.engines.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.kagari.api.StoryException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceTest {
    @TempDir
    Path folder;

    private String errorOf(String source) {
        return catchThrowableOfType(StoryException.class, () -> Scripts.compile(folder, source))
                .getMessage()
                .replace(folder + File.separator, "");
    }

    @Test
    void errorsComeSeveralToARunWithACaret() {
        assertThat(errorOf("#[entry]\nfn Main() {\n\tlet café: bool = 12;\n\ts!(\"日本 {nobody}\");\n}\n"))
                .isEqualTo("""
                        main.kagari:3:19: Expected the type `bool`, but found `i64`. Change one of them.
                         3 |     let café: bool = 12;
                           |                      ^^
                        main.kagari:4:9: No name `nobody` is known here. Check the spelling, or declare it.
                         4 |     s!("日本 {nobody}");
                           |              ^^^^^^^^""");
    }

    @Test
    void parserGoesOnAfterAnError() {
        String errors = errorOf("fn a() {\n let = 1;\n s!(\"x\")\n if { }\n}\nstruct B {}\nfn c( {}\n");
        assertThat(errors.lines().filter(line -> line.startsWith("main")).map(line -> line.split(":", -1)[1]))
                .containsExactly("2", "3", "5", "6", "7");
    }

    @Test
    void errorInAnotherFileNamesThatFile() throws IOException {
        Files.writeString(folder.resolve("act.kagari"), "\nfn f() { g(); }");
        assertThat(errorOf(Scripts.scene("@@ mod act;"))).startsWith("act.kagari:2:10: ");
    }

    @Test
    void hashCoversEveryFileButNotHowItIsSaved() throws IOException {
        String main = Scripts.scene("act::f(); @@ mod act;");
        Files.writeString(folder.resolve("act.kagari"), "fn f() {\n s!(\"é\"); }");
        String hash = Scripts.compile(folder, main).hash();
        Files.writeString(folder.resolve("act.kagari"), "\uFEFFfn f() {\r\n s!(\"é\"); }");
        assertThat(Scripts.compile(folder, "\uFEFF" + main.replace("\n", "\r\n"))
                        .hash())
                .isEqualTo(hash);
        Files.writeString(folder.resolve("act.kagari"), "fn f() {\n s!(\"è\"); }");
        assertThat(Scripts.compile(folder, main).hash()).isNotEqualTo(hash);
    }

    @Test
    void otherEncodingsAndAMissingEntryAreNamed() throws IOException {
        Files.write(folder.resolve("old.kagari"), new byte[] {'/', '/', (byte) 0xE9, '\n'});
        assertThat(errorOf("mod old;")).contains("old.kagari", "UTF-8");
        assertThat(errorOf("")).contains("#[entry]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(",
                "{",
                "-",
                "!",
                "1 + ",
                "f(",
                "if true {} else ",
                "loop {",
                "a = ",
                "return ",
                "match 1 { _ => "
            })
    void nestingPastTheLimitIsRefused(String level) {
        assertThat(errorOf(Scripts.scene(level.repeat(100_000)))).contains("nested more than 1000 deep");
    }

    @Test
    void nestingBelowTheLimitAndLongBodiesCompile() throws IOException {
        String deep = "let a = " + "(1 + ".repeat(400) + "1" + ")".repeat(400) + "; s!(\"{a}\");";
        assertThat(Scripts.transcript(Scripts.start(
                        Scripts.compile(folder, Scripts.scene(deep + "let b = 1;".repeat(100_000))), 1)))
                .isEqualTo("401");
        assertThat(errorOf("mod a {".repeat(5000))).contains("nested more than");
    }

    @Test
    void scriptPastTheSizeLimitIsRefused() {
        assertThat(errorOf(" ".repeat((16 << 20) + 1))).contains("16 MiB");
    }
}
