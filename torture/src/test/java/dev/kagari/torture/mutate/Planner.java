package dev.kagari.torture.mutate;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import org.pitest.classpath.ClassloaderByteArraySource;
import org.pitest.coverage.TestInfo;
import org.pitest.mutationtest.ClassMutationResults;
import org.pitest.mutationtest.ListenerArguments;
import org.pitest.mutationtest.MutationResultListener;
import org.pitest.mutationtest.MutationResultListenerFactory;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;

/** The output of PIT's dry run: its mutants, and the tests that reach each, for {@link Trials}. */
public final class Planner implements MutationResultListenerFactory {
    @Override
    public MutationResultListener getListener(Properties properties, ListenerArguments arguments) {
        Mutater mutater = arguments.getEngine().createMutator(ClassloaderByteArraySource.fromContext());
        var mutants = new ArrayList<Mutant>();
        return new MutationResultListener() {
            @Override
            public void runStart() {}

            @Override
            public void handleMutationResult(ClassMutationResults results) {
                results.getMutations().forEach(result -> mutants.add(mutantOf(result.getDetails(), mutater)));
            }

            @Override
            public void runEnd() {
                write(mutants, Path.of(arguments.data().getReportDir(), "plan"));
            }
        };
    }

    private static Mutant mutantOf(MutationDetails change, Mutater mutater) {
        String className = change.getClassName().asJavaName();
        String[] parts = className.split("\\.", -1);
        String name = String.join(
                "\t",
                parts[parts.length - 2] + "/" + change.getFilename(),
                "" + change.getLineNumber(),
                change.getDescription(),
                Integer.toHexString(change.getId().toString().hashCode()));
        return new Mutant(
                name,
                className,
                mutater.getMutation(change.getId()).getBytes(),
                change.getTestsInOrder().stream()
                        .collect(Collectors.toMap(Planner::idOf, TestInfo::getTime, Math::min)));
    }

    private static String idOf(TestInfo test) {
        return test.getName().substring(test.getName().indexOf('[')).intern();
    }

    private static void write(List<Mutant> mutants, Path file) {
        try (var out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            out.writeObject(mutants.toArray(new Mutant[0]));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String name() {
        return "PLAN";
    }

    @Override
    public String description() {
        return "The mutants and their tests";
    }
}
