package dev.kagari.torture.disk;

import static dev.kagari.torture.disk.SimulatedDisk.unsimulated;

import com.google.common.collect.Iterators;
import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/** Paths that are spelt as this system's, and lead to the simulated disk. */
final class SimulatedPaths extends FileSystem {
    private final SimulatedDisk disk;

    SimulatedPaths(SimulatedDisk disk) {
        this.disk = disk;
    }

    @Override
    public FileSystemProvider provider() {
        return disk;
    }

    @Override
    public Path getPath(String first, String... more) {
        return simulated(Path.of(first, more));
    }

    private Path simulated(Path spelling) {
        return Reflection.newProxy(Path.class, new Spelling(spelling));
    }

    private final class Spelling implements InvocationHandler {
        private final Path real;

        Spelling(Path real) {
            this.real = real;
        }

        @Override
        public Object invoke(Object self, Method method, Object[] arguments) throws Exception {
            return switch (method.getName()) {
                case "getFileSystem" -> SimulatedPaths.this;
                case "toAbsolutePath" -> self;
                case "toRealPath" -> {
                    disk.checkAccess((Path) self);
                    yield self;
                }
                case "iterator" -> Iterators.transform(real.iterator(), SimulatedPaths.this::simulated);
                case "toFile", "toUri", "register" -> throw unsimulated();
                default -> {
                    Object result = method.invoke(real, spellingsOf(arguments));
                    yield result instanceof Path path ? simulated(path) : result;
                }
            };
        }

        private static Object[] spellingsOf(Object[] arguments) {
            return Stream.ofNullable(arguments)
                    .flatMap(Arrays::stream)
                    .map(given -> given instanceof Path ? ((Spelling) Proxy.getInvocationHandler(given)).real : given)
                    .toArray();
        }
    }

    @Override
    public void close() {
        throw unsimulated();
    }

    @Override
    public boolean isOpen() {
        throw unsimulated();
    }

    @Override
    public boolean isReadOnly() {
        throw unsimulated();
    }

    @Override
    public String getSeparator() {
        return disk.separator();
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        throw unsimulated();
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        throw unsimulated();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        throw unsimulated();
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        throw unsimulated();
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw unsimulated();
    }

    @Override
    public WatchService newWatchService() {
        throw unsimulated();
    }
}
