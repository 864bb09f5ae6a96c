package dev.kagari.torture.mutate;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder.request;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestPlan;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.help.PitHelpError;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.Description;
import org.pitest.testapi.ResultCollector;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.testapi.TestPluginFactory;
import org.pitest.testapi.TestSuiteFinder;
import org.pitest.testapi.TestUnit;
import org.pitest.testapi.TestUnitFinder;

/** Gives PIT each JUnit method as one test, under the ID by which {@link Trials} runs it. */
public final class TestMethods implements TestPluginFactory, Configuration {
    private record Unit(TestMethod test, Description getDescription) implements TestUnit {
        @Override
        public void execute(ResultCollector results) {
            results.notifyStart(getDescription);
            test.failure()
                    .ifPresentOrElse(
                            failure -> results.notifyEnd(getDescription, failure),
                            () -> results.notifyEnd(getDescription));
        }
    }

    @Override
    public TestUnitFinder testUnitFinder() {
        return (type, listener) -> type.getName().endsWith("Test") ? methodsOf(type) : List.of();
    }

    /** With those of its nested classes. */
    private static List<TestUnit> methodsOf(Class<?> type) {
        TestPlan plan = TestMethod.LAUNCHER.discover(
                request().selectors(selectClass(type)).build());
        return plan.getRoots().stream()
                .flatMap(root -> plan.getDescendants(root).stream())
                .filter(test -> test.getSource().orElse(null) instanceof MethodSource)
                .<TestUnit>map(test -> new Unit(
                        new TestMethod(test.getUniqueId(), Duration.ZERO), new Description(test.getUniqueId(), type)))
                .toList();
    }

    @Override
    public TestSuiteFinder testSuiteFinder() {
        return type -> List.of();
    }

    @Override
    public Optional<PitHelpError> verifyEnvironment() {
        return Optional.empty();
    }

    @Override
    public Configuration createTestFrameworkConfiguration(
            TestGroupConfig groups, ClassByteArraySource source, Collection<String> runners, Collection<String> names) {
        return this;
    }

    @Override
    public String name() {
        return "methods";
    }

    @Override
    public String description() {
        return "JUnit's test methods";
    }
}
