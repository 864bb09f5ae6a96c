package org.example.camp;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CampTest {
    @Test
    void dataClassesAndObjectsComeBackInTheNextLaunch(@TempDir Path data) {
        assertThat(CampKt.spendNight(data)).hasToString("Camp(night=1, fire=Burning(logs=3), pack=[flint])");
        assertThat(CampKt.spendNight(data)).hasToString("Camp(night=2, fire=Out, pack=[flint])");
        assertThat(CampKt.spendNight(data)).hasToString("Camp(night=3, fire=Burning(logs=3), pack=[flint])");
    }
}
