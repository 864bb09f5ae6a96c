package dev.kagari.guice;

import com.google.inject.BindingAnnotation;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the providers that {@link java.util.ServiceLoader} has found, as a map by name for each kind: for example,
 * {@code @Discovered Map<String, TimingProvider>}. A module's own bindings do not change it.
 */
@BindingAnnotation
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.PARAMETER, ElementType.METHOD})
public @interface Discovered {}
