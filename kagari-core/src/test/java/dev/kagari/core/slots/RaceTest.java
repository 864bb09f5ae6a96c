package dev.kagari.core.slots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.api.Kagari;
import dev.kagari.api.Meta;
import dev.kagari.api.Slot;
import dev.kagari.api.Warning;
import dev.kagari.api.state.StateGame;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Revision;
import dev.kagari.api.storage.StorageException;
import dev.kagari.api.wiring.Pipe;
import dev.kagari.api.wiring.Wiring;
import dev.kagari.core.testing.Link;
import dev.kagari.core.testing.Stores;
import dev.kagari.core.testing.Toy;
import dev.kagari.core.testing.Tripwire;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Two devices on one store whose conditional writes are checked, but not atomic. */
class RaceTest extends Stores {
    private static final Wiring WIRING = NOVEL.manualSlots(A, 8).autosave(Pipe.manual(Pipe.singleSlot(A)));

    private interface Action {
        void run() throws IOException;
    }

    /** Lets a rival act between its check and its write. */
    private final class Racy extends Link {
        Action meanwhile;

        Racy() {
            super(a);
            isAtomic = false;
        }

        @Override
        public Revision write(Key key, byte[] bytes) throws IOException {
            Action rival = meanwhile;
            if (rival != null && !key.name().endsWith(".twin")) {
                meanwhile = null;
                rival.run();
            }
            return super.write(key, bytes);
        }
    }

    private final Racy slow = new Racy();
    private final Kagari one = launch(builder(WIRING).use("a", slow));
    private final Kagari other = another();

    private Kagari another() {
        return launch(builder(WIRING).use("a", new Racy()));
    }

    @Test
    void saveThatWasWrittenOverUnseenIsFoundAgain() throws IOException {
        slow.meanwhile = () -> commit(other.startState(), "far", "further").save(Slot.quick());
        commit(one.startState(), "near").save(Slot.quick());
        Kagari later = another();
        assertThat(slots(later)).containsExactly("quick: further", "earlier-0: near");
        assertThat(later.forks()).hasSize(1);
        assertThat(slots(one)).isEqualTo(slots(later));
    }

    @Test
    void deleteThatLandsOnANewerSaveLeavesIt() throws IOException {
        commit(one.startState(), "old").save(Slot.quick());
        StateGame rival = loaded(other, Slot.quick());
        slow.meanwhile = () -> commit(rival, "new").save(Slot.quick());
        one.delete(Slot.quick());
        assertThat(slots(another())).containsExactly("quick: new");
    }

    @Test
    void twinsGoWithTheSavesThatAreReplaced() throws IOException {
        StateGame game = one.startState();
        for (int i = 0; i < 5; i++) {
            commit(game, "" + i).save(Slot.quick());
        }
        assertThat(keys(a, "slots")).hasSize(2);
        one.delete(Slot.quick());
        assertThat(slots(another())).isEmpty();
    }

    @Test
    void metaOfBothSurvivesAndDoesNotPileUp() throws IOException {
        other.start(new Toy("mark bad; count endings; Fin"));
        one.start(new Toy("mark good; count endings; Fin"));
        slow.meanwhile = other::flush;
        one.flush();
        Kagari later = another();
        assertThat(later.meta()).isEqualTo(new Meta(Set.of("good", "bad"), Map.of("endings", 2L)));
        later.start(new Toy("count endings; Fin"));
        later.flush();
        assertThat(keys(a, "/meta/")).hasSize(1);
        assertThat(another().meta().counters()).containsEntry("endings", 3L);
    }

    @Test
    void damagedPartOfMetaIsReportedOnceAndKept() throws IOException {
        one.start(new Toy("count endings; Fin"));
        one.flush();
        a.damage(keys(a, "/meta/").get(0));
        Kagari later = another();
        later.start(new Toy("Other"));
        later.flush();
        another();
        assertThat(warnings).extracting(Warning::kind).containsExactly(Warning.Kind.META_FAILED);
        assertThat(keys(a, "meta/kept-")).hasSize(1);
    }

    @Test
    void loadThatIsTheFirstToSeeARaceGivesItsWinner() throws IOException {
        slow.meanwhile = () -> commit(other.startState(), "far", "further").save(Slot.quick());
        commit(one.startState(), "near").save(Slot.quick());

        assertThat(loaded(one, Slot.quick()).moment().orElseThrow().title()).isEqualTo("further");
    }

    @Test
    void writeThatFindsTheSlotChangedLeavesNoTwinBehind() throws IOException {
        Tripwire store = notAtomic();
        Kagari late = launch(builder(WIRING).use("a", store));
        store.once("swap", () -> commit(other.startState(), "first").save(Slot.quick()));
        commit(late.startState(), "second").save(Slot.quick());

        assertThat(keys(a, "slots")).hasSize(2);
        assertThat(slots(another())).containsExactly("quick: second", "earlier-0: first");
    }

    @Test
    void saveThatIsDeletedOnAFullStoreDoesNotReturnFromItsTwin() throws IOException {
        Tripwire store = notAtomic();
        Kagari kagari = launch(builder(WIRING).use("a", store));
        commit(kagari.startState(), "old").save(Slot.quick());
        store.always("write", () -> {
            throw new StorageException(StorageException.Kind.FULL, "No room.");
        });

        kagari.delete(Slot.quick());

        assertThat(keys(a, "slots")).isEmpty();
    }

    @Test
    void deleteThatCannotLeaveWordForAnotherReasonFailsAndKeepsTheSave() throws IOException {
        Tripwire store = notAtomic();
        Kagari kagari = launch(builder(WIRING).use("a", store));
        commit(kagari.startState(), "old").save(Slot.quick());
        store.refuse("write");

        assertThatThrownBy(() -> kagari.delete(Slot.quick())).hasMessageContaining("refuses");
        assertThat(slots(another())).containsExactly("quick: old");
    }

    private Tripwire notAtomic() {
        var store = new Tripwire(a);
        store.isAtomic = false;
        return store;
    }
}
