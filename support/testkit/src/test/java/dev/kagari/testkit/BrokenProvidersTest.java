package dev.kagari.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.kagari.api.Option;
import dev.kagari.api.StoryException;
import dev.kagari.api.Value;
import dev.kagari.api.state.History;
import dev.kagari.api.state.HistoryStrategy;
import dev.kagari.api.storage.Backend;
import dev.kagari.api.storage.Codec;
import dev.kagari.api.storage.Key;
import dev.kagari.api.storage.Save;
import dev.kagari.api.storage.Timing;
import dev.kagari.api.storage.Transform;
import dev.kagari.api.storage.WriteResult;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.RestorableRun;
import dev.kagari.api.story.RestorableStory;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Snapshot;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import dev.kagari.api.story.StoryEngine;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Each contract passes a sound provider, and fails in the right test on one with a single fault. */
class BrokenProvidersTest {
    private static String fault = "";

    private static boolean has(String name) {
        return fault.equals(name);
    }

    @ParameterizedTest
    @CsvSource({
        "Backends, ignores revisions, staleWriteConflictsAndChangesNothing",
        "Backends, lists by plain prefix, listingHoldsOnlyLiveKeysUnderThePrefix",
        "Backends, forgets on closing, durableValuesAndDeletesOutliveTheBackend",
        "Backends, cuts large values, emptyAndLargeValuesComeBackWhole",
        "Transforms, drops the state, keepsEachKindOfSaveAsThatKind",
        "Transforms, counts its calls, givesTheSameResultEveryTimeAndOnAnyThread",
        "Transforms, keeps stale links, followsEachLinkOnlyFromTheMomentThatItWasMadeFor",
        "Timings, has no longest wait, gameThatCommitsEveryFrameStillSaves",
        "Timings, counts its calls, hasNoMemory",
        "Codecs, loses a byte, anotherInstanceGetsBackEveryByte",
        "Codecs, checks nothing, nonsenseGivesAnIOExceptionOrBytesButNoOtherFailure",
        "Strategies, forgets titles, linkLeadsToExactlyTheOtherMomentEveryTime",
        "Engines, ignores the seed, replayingTwiceGivesTheSameGame",
        "Engines, leaves gold out of snapshots, snapshotGoesOnAsItsRunDid",
        "Engines, pads its lines, stepsAreWellFormed"
    })
    void contractCatchesTheFault(String contract, String itsFault, String test) throws Exception {
        Class<?> type = Class.forName(getClass().getName() + "$" + contract);
        fault = "";
        assertThat(failures(type)).isEmpty();
        fault = itsFault;
        assertThat(failures(type)).anyMatch(name -> name.startsWith(test));
    }

    private static List<String> failures(Class<?> contract) {
        var events = EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(contract))
                .execute()
                .testEvents();
        assertThat(events.started().count()).isPositive();
        return events.failed()
                .map(event -> event.getTestDescriptor().getDisplayName())
                .toList();
    }

    static class Backends extends BackendContract {
        private Backend map = new MapBackend();

        @Override
        protected Backend open(Path dataFolder) {
            if (has("forgets on closing")) {
                map = new MapBackend();
            }
            return (Backend) java.lang.reflect.Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Backend.class}, (proxy, method, arguments) -> {
                        if (has("ignores revisions") && method.getParameterCount() == 3) {
                            return new WriteResult.Written(map.write((Key) arguments[0], (byte[]) arguments[1]));
                        } else if (has("lists by plain prefix")
                                && method.getName().equals("list")) {
                            String prefix = arguments[0].toString();
                            return map.list(new Key(prefix.split("/", 2)[0])).stream()
                                    .filter(key -> key.path().startsWith(prefix))
                                    .toList();
                        } else if (has("cuts large values") && method.getName().equals("write")) {
                            byte[] bytes = (byte[]) arguments[1];
                            arguments[1] = Arrays.copyOf(bytes, Math.min(bytes.length, 1 << 20));
                        }
                        return method.invoke(new FaultyBackend(map), arguments);
                    });
        }
    }

    static class Transforms extends TransformContract {
        @Override
        protected Transform transform() {
            var calls = new AtomicInteger();
            return save -> switch (fault) {
                case "drops the state" -> new Save(save.info(), null);
                case "counts its calls" -> save.withHistory(history -> history.keeping(calls.incrementAndGet()));
                case "keeps stale links" ->
                    save.withHistory(history -> History.of(history.current().titled("?"), history.past(), List.of()));
                default ->
                    save.withHistory(history -> History.of(history.current().without("gold")));
            };
        }
    }

    static class Timings extends TimingContract {
        @Override
        protected Timing timing() {
            var calls = new AtomicInteger();
            return (latest, waited) -> switch (fault) {
                case "has no longest wait" -> Duration.ofMillis(200);
                case "counts its calls" -> Duration.ofNanos(calls.getAndIncrement() % 10);
                default -> longestWait().minus(waited);
            };
        }

        @Override
        protected Duration longestWait() {
            return Duration.ofSeconds(1);
        }
    }

    static class Codecs extends CodecContract implements Codec {
        @Override
        protected Codec codec() {
            return this;
        }

        @Override
        public byte[] encode(byte[] plain) {
            return has("loses a byte") ? Arrays.copyOf(plain, Math.min(plain.length, 1000)) : plain.clone();
        }

        @Override
        public byte[] decode(byte[] coded) {
            return coded;
        }

        @Override
        public boolean isRequired() {
            return has("checks nothing");
        }
    }

    static class Strategies extends HistoryStrategyContract {
        @Override
        protected HistoryStrategy strategy() {
            return (from, to) -> same -> has("forgets titles") ? to.titled(same.title()) : to;
        }
    }

    static class Engines extends StoryEngineContract {
        @Override
        protected StoryEngine engine() {
            return new Dice();
        }

        @Override
        protected Path storyFile() {
            return Path.of("built-in.dice");
        }
    }

    /** A story of rolling a die for ever. */
    private static final class Dice implements StoryEngine, RestorableStory {
        @Override
        public String name() {
            return "dice";
        }

        @Override
        public List<String> extensions() {
            return List.of(".dice");
        }

        @Override
        public Story read(Path file) {
            if (!file.endsWith("built-in.dice")) {
                throw new StoryException(StoryException.Kind.INVALID, "No such story.");
            }
            return this;
        }

        @Override
        public String engine() {
            return name();
        }

        @Override
        public String hash() {
            return "0".repeat(64);
        }

        @Override
        public Run start(Opening opening, Host host) {
            if (opening.entry() != null) {
                throw new StoryException(StoryException.Kind.MISSING_ENTRY, "No such entry.");
            }
            return new Rolling(has("ignores the seed") ? new Random().nextLong() : opening.seed(), 0);
        }

        @Override
        public Run restore(Snapshot snapshot, Host host) {
            ByteBuffer in = ByteBuffer.wrap(snapshot.bytes());
            return new Rolling(in.getLong(), has("leaves gold out of snapshots") ? 0 : in.getLong());
        }
    }

    private static final class Rolling implements RestorableRun {
        private final long seed;
        private long gold;
        private boolean rolled;

        Rolling(long seed, long gold) {
            this.seed = seed;
            this.gold = gold;
        }

        @Override
        public Step advance() {
            Step step = rolled
                    ? new Step.Line("", null, gold + (has("pads its lines") ? " " : "."))
                    : new Step.Choice("", null, List.of(new Option("roll", true, "Roll", List.of(), null)), List.of());
            rolled = false;
            return step;
        }

        @Override
        public void choose(int option) {
            gold += 1 + new SplittableRandom(seed + gold).nextInt(6);
            rolled = true;
        }

        @Override
        public Map<String, Value> variables() {
            return Map.of("gold", Value.of(gold));
        }

        @Override
        public Optional<Snapshot> snapshot() {
            byte[] bytes = ByteBuffer.allocate(16).putLong(seed).putLong(gold).array();
            return Optional.of(() -> bytes);
        }
    }
}
