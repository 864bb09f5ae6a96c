package dev.kagari.core.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.state.Moment;
import dev.kagari.api.sync.Fork;
import dev.kagari.core.testing.Devices;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ForkResolverTest extends Devices {
    @Test
    void pickFailsWhileAnAutosaveThatWouldLandOnItCannotBeWritten() throws IOException {
        Device desk = new Device("2026-01-01T00:00:00Z").launch().play("start").sync();
        Device laptop = new Device("2026-01-01T00:00:00Z").launch().sync().load("auto-0");
        desk.play("desk 1", "desk 2");
        laptop.play("laptop");
        level(desk, laptop);
        desk.game.commit(Moment.EMPTY.titled("desk 3"));
        Fork fork = desk.kagari.forks().get(0);
        desk.atDisk.once("write", () -> {
            throw new IOException("The disk is busy.");
        });

        assertThatThrownBy(() -> desk.kagari.pick(fork, fork.setAside())).hasMessageContaining("The disk is busy.");

        assertThat(desk.kagari.pick(fork, fork.setAside())).isTrue();
        desk.kagari.flush();
        assertThat(desk.slots().get(0)).isEqualTo("auto-0: laptop");
    }
}
