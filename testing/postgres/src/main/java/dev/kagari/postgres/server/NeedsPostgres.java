package dev.kagari.postgres.server;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIf;

/** Skips tests on a machine where {@link PostgresServer} finds no PostgreSQL. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@EnabledIf(
        value = "dev.kagari.postgres.server.PostgresServer#isInstalled",
        disabledReason = "PostgreSQL is not installed. Install it, or give its bin folder as -Dkagari.postgres.")
public @interface NeedsPostgres {}
