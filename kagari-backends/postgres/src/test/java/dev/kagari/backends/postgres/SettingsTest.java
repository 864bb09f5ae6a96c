package dev.kagari.backends.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kagari.testkit.TestContext;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** These open no connection. */
class SettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://host/db                               | host/db              | {}
            jdbc:postgresql://a:1,[::1]:65535/my%20db?ssl           | a:1,[::1]:65535/my+db | {ssl=}
            jdbc:postgresql://host/db?user=game&password=a%26b+c=@/ | host/db              | {password=a&b c=@/, user=game}
            postgres://game:a+b%2F@c@host:5432/db?sslmode=require   | host:5432/db         | {password=a+b/@c, sslmode=require, user=game}
            postgresql://game@host                                  | host/                | {user=game}
            """)
    void urlIsTakenApart(String url, String place, String options) {
        Address address = Address.parse(url, "", "");
        assertThat(address.url()).isEqualTo("jdbc:postgresql://" + place);
        assertThat(new TreeMap<>(address.options())).hasToString(options);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "host/db?password=hunter2",
                "jdbc:mysql://host/db?password=hunter2",
                "jdbc:postgresql://host:65536/db?password=hunter2",
                "jdbc:postgresql://host,/db?password=hunter2",
                "jdbc:postgresql://host/db?password=%hunter2",
                "jdbc:postgresql://host/db;password=hunter2",
                "jdbc:postgresql://host/db&password=hunter2",
                "jdbc:postgresql://host/db?user=game;password=hunter2",
                "postgres://game:hunter2/db",
                "postgres://game:12/hunter2@host/db"
            })
    void malformedUrlIsRefusedUnquoted(String url) {
        assertRefused(Map.of("url", url), "is not of the form");
    }

    @Test
    void twoPasswordsAreRefused() {
        assertRefused(Map.of("url", "jdbc:postgresql://host/db?password=hunter2", "password", "other"), "Remove one");
    }

    @Test
    void storeNeedsAUrlOrADataSource() {
        assertRefused(Map.of(), "DataSource");
    }

    private static void assertRefused(Map<String, String> settings, String remedy) {
        assertThatThrownBy(() -> new PostgresProvider().open(TestContext.of(settings)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(remedy)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
