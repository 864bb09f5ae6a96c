package dev.kagari.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.inject.Module;
import com.google.inject.Provides;
import dev.kagari.api.Kagari;
import dev.kagari.api.WiringException;
import dev.kagari.api.tooling.Tooling;
import dev.kagari.guice.KagariModule;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;

/** Makes the Guice modules that {@code --module} names. A class of its own, so that Guice loads only for that option. */
final class DeployerModules {
    private DeployerModules() {}

    static Kagari.Builder wire(Kagari.Builder builder, List<String> classes) {
        // Generating code makes Java 24 and later print a warning, and saves nothing for so few objects.
        System.setProperty("guice_bytecode_gen_option", "DISABLED");
        ClassLoader loader = Tooling.of(builder).pluginLoader();
        try {
            return KagariModule.wire(
                    builder, classes.stream().map(name -> make(name, loader)).toList());
        } catch (LinkageError e) {
            throw new WiringException(
                    "--module: a class that %s needs cannot be loaded (%s). Put its library among the plugins."
                            .formatted(String.join(" or ", classes), e.getMessage()));
        }
    }

    private static Module make(String name, ClassLoader loader) {
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (!Module.class.isAssignableFrom(type)) {
                throw error(name, "is not a Guice module. Name a class that implements com.google.inject.Module.");
            }
            if (!type.getModule().isOpen(type.getPackageName(), Module.class.getModule())
                    && Arrays.stream(type.getDeclaredMethods())
                            .anyMatch(method -> method.isAnnotationPresent(Provides.class))) {
                throw error(
                        name,
                        "is closed to Guice. Add \"exports %1$s; opens %1$s to com.google.guice;\" to its module-info.java."
                                .formatted(type.getPackageName()));
            }
            return (Module) type.getConstructor().newInstance();
        } catch (ClassNotFoundException e) {
            throw error(name, "is not among the plugins. Give its full name, and its jar's folder with --plugins.");
        } catch (NoSuchMethodException | InstantiationException e) {
            throw error(name, "cannot be made. Give it a public constructor without parameters.");
        } catch (IllegalAccessException e) {
            throw error(name, "is out of reach. Make it public, and export its package from its module.");
        } catch (InvocationTargetException | LinkageError e) {
            throw error(
                    name,
                    "could not be made: " + requireNonNullElse(e.getCause(), e)
                            + ". Mend it, or add the libraries that it needs.");
        }
    }

    private static WiringException error(String name, String problem) {
        return new WiringException("--module: the class " + name + " " + problem);
    }
}
