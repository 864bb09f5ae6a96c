package dev.kagari.jackson;

import static dev.kagari.api.backport.Streams.toImmutableList;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedConstructor;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.jsontype.NamedType;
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
        return annotated instanceof AnnotatedClass && !annotated.hasAnnotation(JsonSubTypes.class)
                ? SealedTypes.subtypesOf(type).stream().map(NamedType::new).collect(toImmutableList())
                : List.of();
    }

    @Override
    public JsonCreator.@Nullable Mode findCreatorAnnotation(MapperConfig<?> config, Annotated annotated) {
        return annotated instanceof AnnotatedConstructor constructor
                        && isDesugaredCanonical(constructor)
                        && !annotated.hasAnnotation(JsonCreator.class)
                ? JsonCreator.Mode.PROPERTIES
                : null;
    }

    @Override
    public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
        return member instanceof AnnotatedParameter parameter
                        && parameter.getOwner() instanceof AnnotatedConstructor constructor
                        && isDesugaredCanonical(constructor)
                ? Records.componentsOf(member.getDeclaringClass())
                        .get(parameter.getIndex())
                        .getName()
                : null;
    }

    private static boolean isDesugaredCanonical(AnnotatedConstructor constructor) {
        Class<?> owner = constructor.getDeclaringClass();
        return Records.isDesugared(owner) && constructor.getAnnotated().equals(Records.canonicalOf(owner));
    }

    /** {@code @JsonIgnore} cannot stand on a parameter, so it is looked for on the component's field. */
    private static boolean isIgnoredComponent(AnnotatedMember member) {
        Class<?> owner = member.getDeclaringClass();
        if (!(member instanceof AnnotatedParameter parameter)
                || !Records.isRecord(owner)
                || parameter.getIndex() >= Records.componentsOf(owner).size()) {
            return false;
        }
        JsonIgnore ignore =
                Records.componentsOf(owner).get(parameter.getIndex()).getAnnotation(JsonIgnore.class);
        return ignore != null && ignore.value();
    }
}
