package dev.kagari.jackson;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.Callable;

/** Makes an object without running a constructor, in the one way that both Java and Android have. */
final class Allocator {
    private Allocator() {}

    static Callable<Object> of(Class<?> type) {
        try {
            Class<?> unsafe = Class.forName("sun.misc.Unsafe");
            Field instance = unsafe.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object allocator = instance.get(null);
            Method allocate = unsafe.getMethod("allocateInstance", Class.class);
            return () -> allocate.invoke(allocator, type);
        } catch (ReflectiveOperationException e) {
            throw new MappingErrors.Refusal(
                    "this Java cannot make a " + type.getSimpleName() + " without a constructor",
                    "Give it one without parameters, or add the module jdk.unsupported.");
        }
    }
}
