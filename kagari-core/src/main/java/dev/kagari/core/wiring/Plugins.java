package dev.kagari.core.wiring;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.Kagari;
import dev.kagari.api.WiringException;
import dev.kagari.core.storage.FileErrors;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.lang.module.ResolutionException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Loads a folder of provider jars apart from the application's own. */
final class Plugins {
    private Plugins() {}

    /** The loader that finds their providers, and through its parent the application's. */
    static ClassLoader load(Path folder, ClassLoader application) {
        List<Path> jars = jarsIn(folder);
        ModuleLayer parent = Kagari.class.getModule().getLayer();
        if (jars.isEmpty()) {
            return application;
        }
        try {
            return parent == null ? onTheClassPath(jars, application) : inALayer(jars, parent, application);
        } catch (FindException | ResolutionException | LayerInstantiationException | MalformedURLException e) {
            String cause = e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")";
            throw new WiringException(String.format(
                    "%s: the plugins cannot be loaded: %s%s. Keep one valid jar of each plugin there, with the libraries that it needs.",
                    folder, e.getMessage(), cause));
        }
    }

    private static ClassLoader inALayer(List<Path> jars, ModuleLayer parent, ClassLoader application) {
        var modules = new TreeMap<String, ModuleReference>();
        for (Path jar : jars) {
            for (ModuleReference module : ModuleFinder.of(jar).findAll()) {
                ModuleReference other = modules.put(module.descriptor().name(), module);
                if (other != null) {
                    throw new FindException(String.format(
                            "%s and %s are both the module %s, whose providers would have the same names",
                            Paths.get(other.location().orElseThrow()).getFileName(),
                            jar.getFileName(),
                            module.descriptor().name()));
                }
            }
        }
        // A copy of a library that the application has, the API above all, would only clash with it.
        modules.values()
                .removeIf(module ->
                        parent.findModule(module.descriptor().name()).isPresent() && !offersAProvider(module));
        ModuleFinder finder = ModuleFinder.of(modules.values().stream()
                .map(module -> Paths.get(module.location().orElseThrow()))
                .toArray(Path[]::new));
        Configuration configuration = parent.configuration().resolve(finder, ModuleFinder.of(), modules.keySet());
        ModuleLayer layer = parent.defineModulesWithOneLoader(configuration, application);
        return modules.isEmpty() ? application : layer.findLoader(modules.firstKey());
    }

    private static boolean offersAProvider(ModuleReference module) {
        return module.descriptor().provides().stream()
                .anyMatch(service -> service.service().startsWith("dev.kagari.api."));
    }

    /** A named module cannot read the class path, where the API then is. */
    private static ClassLoader onTheClassPath(List<Path> jars, ClassLoader application) throws MalformedURLException {
        var urls = new URL[jars.size()];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = jars.get(i).toUri().toURL();
        }
        return new URLClassLoader("kagari-plugins", urls, application);
    }

    private static List<Path> jarsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            // A Mac leaves ._ files beside what it copies.
            return files.filter(file -> file.getFileName().toString().matches("(?s)[^.].*\\.jar"))
                    .sorted()
                    .collect(toImmutableList());
        } catch (NotDirectoryException e) {
            throw new WiringException(folder + " is not a folder. Give the folder that holds the plugins' jars.");
        } catch (IOException e) {
            throw new WiringException(FileErrors.describe("read", folder, e));
        }
    }
}
