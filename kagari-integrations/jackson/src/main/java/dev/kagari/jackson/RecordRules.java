package dev.kagari.jackson;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.NamedType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What holds as if every record were annotated so. */
final class RecordRules extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1L;

    /** A component that was left out for being null or empty could not be told from one that is missing. */
    @Override
    public JsonInclude.Value findPropertyInclusion(Annotated annotated) {
        return JsonInclude.Value.construct(JsonInclude.Include.ALWAYS, JsonInclude.Include.ALWAYS);
    }

    @Override
    public @Nullable Boolean hasRequiredMarker(AnnotatedMember member) {
        boolean mayBeMissing = member.getRawType() == Optional.class
                || member.hasAnnotation(JsonIgnore.class)
                || isIgnoredComponent(member)
                || member.hasAnnotation(JsonAnySetter.class);
        return mayBeMissing ? null : true;
    }

    @Override
    public List<NamedType> findSubtypes(Annotated annotated) {
        Class<?> type = annotated.getRawType();
        return annotated instanceof AnnotatedClass && type.isSealed() && !annotated.hasAnnotation(JsonSubTypes.class)
                ? Arrays.stream(type.getPermittedSubclasses())
                        .map(NamedType::new)
                        .toList()
                : List.of();
    }

    /** {@code @JsonIgnore} cannot stand on a parameter, so it is looked for on the component's accessor. */
    private static boolean isIgnoredComponent(AnnotatedMember member) {
        Class<?> owner = member.getDeclaringClass();
        if (!(member instanceof AnnotatedParameter parameter)
                || !owner.isRecord()
                || parameter.getIndex() >= owner.getRecordComponents().length) {
            return false;
        }
        JsonIgnore ignore =
                owner.getRecordComponents()[parameter.getIndex()].getAccessor().getAnnotation(JsonIgnore.class);
        return ignore != null && ignore.value();
    }
}
