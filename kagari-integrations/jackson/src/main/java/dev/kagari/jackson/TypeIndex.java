package dev.kagari.jackson;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.ser.BasicSerializerFactory;
import com.fasterxml.jackson.databind.ser.Serializers;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Knows, for each type, whether Jackson maps it whole. Jackson does so for scalars, for types that have serializers or its
 * own annotations, and for records of such types. Its way is recursive and has no identity, so a {@link GraphWriter}
 * and a {@link GraphReader} walk the rest. Thread-safe.
 */
final class TypeIndex {
    /** Stands for a type parameter of the top value, which erasure hides. */
    interface Erased {}

    private static final List<Class<? extends Annotation>> FOR_JACKSON = List.of(
            JsonValue.class,
            JsonSerialize.class,
            JsonDeserialize.class,
            JsonUnwrapped.class,
            JsonAnySetter.class,
            JsonAnyGetter.class,
            JsonFormat.class,
            JsonIdentityInfo.class);

    private static final Set<Class<?>> JDK_SCALARS = Set.of(UUID.class, Locale.class, URI.class, Currency.class);

    private static final Set<Class<?>> MUTABLE_SCALARS = Set.of(
            Date.class,
            StringBuilder.class,
            AtomicInteger.class,
            AtomicLong.class,
            AtomicBoolean.class,
            byte[].class,
            char[].class);

    private static final Pattern GDX_COLLECTION =
            Pattern.compile("com\\.badlogic\\.gdx\\.utils\\.\\w*(Array|Map|Set|Queue)");

    final ObjectMapper mapper;
    final Scalars scalars;
    final Declarations declarations;
    private final boolean isPlainJackson;
    private final Map<Class<?>, Boolean> custom = new ConcurrentHashMap<>();

    private final Map<JavaType, MappedType> mapped = new ConcurrentHashMap<>();
    private final Map<JavaType, Boolean> trees = new ConcurrentHashMap<>();
    private final Map<JavaType, ClassModel> models = new ConcurrentHashMap<>();
    private final Map<Class<?>, Subtypes> subtypes = new ConcurrentHashMap<>();
    private final Map<Class<?>, Optional<ContainerType<?>>> containers = new ConcurrentHashMap<>();

    TypeIndex(ObjectMapper own, Declarations declarations) {
        isPlainJackson = own.getRegisteredModuleIds().isEmpty()
                && own.mixInCount() == 0
                && own.getPropertyNamingStrategy() == null
                && !own.isEnabled(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY);
        scalars = new Scalars();
        mapper = StrictMapper.copyOf(own, scalars);
        this.declarations = declarations;
    }

    /** The type of a value that nothing declares. */
    JavaType typeOf(Object object) {
        Class<?> type = classOf(object);
        if (isJdk(type) && (object instanceof Collection || object instanceof Map)) {
            type = object instanceof Map ? Map.class : object instanceof Set ? Set.class : Collection.class;
        }
        Class<?>[] parameters = Collections.nCopies(type.getTypeParameters().length, Erased.class)
                .toArray(new Class<?>[0]);
        return parameters.length == 0
                ? mapper.constructType(type)
                : mapper.getTypeFactory().constructParametricType(type, parameters);
    }

    /** Of an enum's constant with a body, the enum. */
    static Class<?> classOf(Object object) {
        return object instanceof Enum<?> constant ? constant.getDeclaringClass() : object.getClass();
    }

    /** Jackson maps it, but two fields can share it. */
    static boolean isMutableScalar(Class<?> type) {
        return MUTABLE_SCALARS.contains(type);
    }

    static boolean isJdk(Class<?> type) {
        return type.getName().startsWith("java.") || type.getName().startsWith("kotlin.collections.");
    }

    /** Whether Jackson maps a value of this declared type whole, where a graph has one. */
    boolean isLeaf(JavaType type) {
        return isCustom(type) || (!type.isContainerType() && isTree(type));
    }

    /** Whether nothing that a value of this type can hold needs walking. */
    boolean isTree(JavaType type) {
        Boolean known = trees.get(type);
        if (known == null) {
            known = isTree(type, new HashSet<>());
            trees.put(type, known);
        }
        return known;
    }

    MappedType mapped(JavaType type) {
        MappedType known = mapped.get(type);
        return known != null ? known : mapped.computeIfAbsent(type, same -> new MappedType(type, this));
    }

    /** Whether it is a record of numbers, flags, text and enums, of which no annotation or setting of Jackson's says anything. */
    boolean isFlatRecord(Class<?> type) {
        return isPlainJackson
                && Records.isRecord(type)
                && !isCustom(mapper.constructType(type))
                && type.getInterfaces().length == 0
                && Stream.<AnnotatedElement[]>of(
                                new AnnotatedElement[] {type},
                                type.getDeclaredFields(),
                                type.getDeclaredMethods(),
                                type.getDeclaredConstructors())
                        .flatMap(Arrays::stream)
                        .allMatch(part -> part.getAnnotations().length == 0)
                && Records.componentsOf(type).stream()
                        .map(Field::getType)
                        .allMatch(part -> part.isPrimitive() || part == String.class || part.isEnum());
    }

    ClassModel modelOf(JavaType type) {
        return models.computeIfAbsent(type, same -> new ClassModel(type, mapper));
    }

    Subtypes subtypesOf(Class<?> base) {
        return subtypes.computeIfAbsent(base, same -> new Subtypes(base, declarations, mapper));
    }

    /** For a class, its own; for an abstract type, the usual one. */
    Optional<ContainerType<?>> containerOf(Class<?> type) {
        return containers.computeIfAbsent(
                type,
                same -> declarations.containers.stream()
                        .filter(known -> known.type() == type
                                || (known.type() == EnumSet.class && EnumSet.class.isAssignableFrom(type)))
                        .findFirst()
                        .or(() -> declarations.containers.stream()
                                .filter(known -> type.isInterface()
                                        && isJdk(type)
                                        && (Iterable.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                                        && type.isAssignableFrom(known.type()))
                                .findFirst()));
    }

    private boolean isTree(JavaType type, Set<JavaType> entered) {
        Class<?> raw = type.getRawClass();
        if (isCustom(type) || !entered.add(type)) {
            return true;
        } else if (declarations.hasChanged(raw) || declarations.adapters.containsKey(raw)) {
            return false;
        } else if (type.isContainerType() || raw == Optional.class) {
            return (isJdk(raw) || raw.isArray())
                    && isTree(type.getContentType(), entered)
                    && (type.getKeyType() == null || isTree(type.getKeyType(), entered));
        } else if (Records.isRecord(raw)) {
            return Records.componentsOf(raw).stream()
                    .allMatch(component -> isTree(
                            mapper.getTypeFactory().resolveMemberType(component.getGenericType(), type.getBindings()),
                            entered));
        }
        return raw.isEnum()
                || (raw.isInterface()
                        && !declarations.hasChangedSubtypes()
                        && subtypesOf(raw).isAlwaysTagged
                        && subtypesOf(raw).all().stream()
                                .allMatch(subtype -> subtype == raw || isTree(mapper.constructType(subtype), entered)));
    }

    private boolean isCustom(JavaType type) {
        Class<?> raw = type.getRawClass();
        Boolean known = custom.get(raw);
        if (known == null) {
            known = raw.isPrimitive()
                    || JDK_SCALARS.contains(raw)
                    || isMutableScalar(raw)
                    || (raw != Optional.class
                            && !type.isContainerType()
                            && !declarations.adapters.containsKey(raw)
                            && hasOwnWay(type));
            custom.put(raw, known);
        }
        return known;
    }

    private boolean hasOwnWay(JavaType type) {
        SerializationConfig config = mapper.getSerializationConfig();
        BeanDescription bean = config.introspectClassAnnotations(type);
        for (Serializers serializers : ((BasicSerializerFactory) mapper.getSerializerFactory())
                .getFactoryConfig()
                .serializers()) {
            if (serializers.findSerializer(config, type, bean) != null) {
                return true;
            }
        }
        AnnotatedClass annotated = bean.getClassInfo();
        JsonTypeInfo info = annotated.getAnnotation(JsonTypeInfo.class);
        var members = new ArrayList<AnnotatedMember>();
        annotated.fields().forEach(members::add);
        annotated.memberMethods().forEach(members::add);
        return FOR_JACKSON.stream().anyMatch(annotated::hasAnnotation)
                || (info != null
                        && (info.include() != JsonTypeInfo.As.PROPERTY
                                || !List.of(JsonTypeInfo.Id.NAME, JsonTypeInfo.Id.SIMPLE_NAME, JsonTypeInfo.Id.NONE)
                                        .contains(info.use())))
                || members.stream()
                        .anyMatch(member -> member.hasAnnotation(JsonTypeInfo.class)
                                || FOR_JACKSON.stream().anyMatch(member::hasAnnotation));
    }

    /** Whether it is one of libGDX's collections, or extends one. */
    static boolean isGdxCollection(Class<?> type) {
        return GDX_COLLECTION.matcher(type.getName()).matches()
                || (type.getSuperclass() != null && isGdxCollection(type.getSuperclass()));
    }
}
