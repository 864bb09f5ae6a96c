package dev.kagari.jackson;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.jsontype.impl.LaissezFaireSubTypeValidator;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.kagari.api.Value;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClassNamesTest {
    @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS, property = "id")
    interface ByClass {}

    record Chosen() implements ByClass {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.MINIMAL_CLASS, property = "id")
    interface ByShortClass {}

    interface MixedIn {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "id")
    sealed interface ByName {}

    record Known() implements ByName {}

    record OnProperty(
            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS, property = "id")
            Object id) {}

    record OfClass(Class<?> id) {}

    record OfJavaType(JavaType id) {}

    record ClassKeys(Map<Class<?>, Integer> id) {}

    private static final Value NAME = Value.of(Chosen.class.getName());
    private static final Value.Fields NAMING = Value.Fields.EMPTY.with("id", NAME);

    private final List<String> loaded = new ArrayList<>();
    private final ObjectMapper own = new ObjectMapper()
            .addMixIn(MixedIn.class, ByClass.class)
            .setTypeFactory(TypeFactory.defaultInstance()
                    .withClassLoader(new ClassLoader(getClass().getClassLoader()) {
                        @Override
                        public Class<?> loadClass(String name) throws ClassNotFoundException {
                            loaded.add(name);
                            return super.loadClass(name);
                        }
                    }));

    @Test
    void jacksonAloneWouldLoadTheClass() throws IOException {
        assertThat(own.readValue(ValueJson.PLAIN.toBytes(NAMING), ByClass.class))
                .isEqualTo(new Chosen());
        assertThat(loaded).containsExactly(Chosen.class.getName());
    }

    @ParameterizedTest
    @ValueSource(classes = {ByClass.class, ByShortClass.class, MixedIn.class, OfClass.class, OfJavaType.class})
    void aNamedClassIsNotLoaded(Class<?> type) {
        assertRefused(NAMING, type, "a save must not name a class");
    }

    @Test
    void norIsOneInAPropertyAKeyOrATypeName() {
        assertRefused(NAMING.with("id", NAMING), OnProperty.class, "a save must not name a class");
        assertRefused(
                NAMING.with("id", Value.Fields.EMPTY.with(NAME.asText(), Value.of(1))),
                ClassKeys.class,
                "a save must not name a class");
        assertRefused(NAMING, ByName.class, "Known");
    }

    @Test
    void aClassNameIsNotWrittenEither() {
        for (Object state : List.of(
                new Chosen(),
                List.of(new Chosen()),
                new OnProperty(new Known()),
                new OfClass(String.class),
                new ClassKeys(Map.of(String.class, 1)))) {
            assertThatIllegalArgumentException()
                    .as("%s", state)
                    .isThrownBy(() -> new ValueMapper(own).toValue(state))
                    .withMessageContaining("a save must not name a class");
        }
    }

    @Test
    void defaultTypingIsRefusedAtOnce() {
        own.activateDefaultTyping(LaissezFaireSubTypeValidator.instance);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ValueMapper(own))
                .withMessageContaining("default typing");
    }

    private void assertRefused(Value value, Class<?> type, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ValueMapper(own).fromValue(value, type))
                .withMessageContaining(message);
        assertThat(loaded).isEmpty();
    }
}
