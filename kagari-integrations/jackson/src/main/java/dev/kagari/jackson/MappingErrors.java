package dev.kagari.jackson;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.kagari.api.Value;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** Words a failure as its place in the state, its cause and its remedy. */
final class MappingErrors {
    static final String MIGRATE = "Change the type, or convert the value in a Schema step.";

    private static final int LONGEST_PATH = 12;
    private static final int LONGEST_SHOWN = 60;

    private MappingErrors() {}

    /** A failure that is worded already, but for its place. Jackson would unwrap an IllegalArgumentException. */
    static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refusal(String cause, String remedy) {
            super(cause + ". " + remedy);
        }
    }

    static JsonMappingException mismatch(JsonParser in, String cause, String remedy) {
        return JsonMappingException.from(in, cause, new Refusal(cause, remedy));
    }

    static IllegalArgumentException ofReading(String root, Exception failure) {
        return new IllegalArgumentException(
                "Cannot read " + path(root, failure) + ": " + explain(failure, MIGRATE), failure);
    }

    static IllegalArgumentException ofWriting(String root, Exception failure) {
        return new IllegalArgumentException(
                "Cannot write " + path(root, failure) + ": "
                        + explain(failure, "Use a record, or give the mapper a serializer for it."),
                failure);
    }

    static String show(Value value) {
        try {
            String json = new String(ValueJson.TAGGED.toBytes(value), UTF_8);
            return json.length() > LONGEST_SHOWN ? json.substring(0, LONGEST_SHOWN) + "…" : json;
        } catch (IOException tooLarge) {
            return "its value";
        }
    }

    private static String explain(Exception failure, String usualRemedy) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Refusal) {
                return String.valueOf(cause.getMessage());
            }
        }
        if (failure instanceof UnrecognizedPropertyException unknown) {
            return String.format(
                    "%s has no such component. Add one, or remove the field in a Schema step.",
                    unknown.getReferringClass().getSimpleName());
        }
        String cause = String.valueOf(
                failure instanceof JsonProcessingException json ? json.getOriginalMessage() : failure.getMessage());
        // Jackson has no exception of its own for this.
        return cause.startsWith("Missing required creator property")
                ? "it is missing. Add it in a Schema step, or make it an Optional."
                : cause + (cause.endsWith(".") ? " " : ". ") + usualRemedy;
    }

    private static String path(String root, Exception failure) {
        List<JsonMappingException.Reference> steps =
                failure instanceof JsonMappingException mapping ? mapping.getPath() : List.of();
        return root
                + steps.stream()
                        .limit(LONGEST_PATH)
                        .map(step -> step.getFieldName() == null
                                ? "[" + step.getIndex() + "]"
                                : MapKeys.show(step.getFieldName()))
                        .collect(Collectors.joining())
                + (steps.size() > LONGEST_PATH ? "…" : "");
    }
}
