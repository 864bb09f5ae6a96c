package dev.kagari.importers.flash;

import dev.kagari.api.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads AMF3, which ActionScript 3 writes. Its tables of strings, objects and traits last for the whole file. */
final class Amf3 implements Amf {
    private static final int UNDEFINED = 0x00;
    private static final int NULL = 0x01;
    private static final int FALSE = 0x02;
    private static final int TRUE = 0x03;
    private static final int INTEGER = 0x04;
    private static final int DOUBLE = 0x05;
    private static final int STRING = 0x06;
    private static final int XML_DOCUMENT = 0x07;
    private static final int DATE = 0x08;
    private static final int ARRAY = 0x09;
    private static final int OBJECT = 0x0A;
    private static final int XML = 0x0B;
    private static final int BYTE_ARRAY = 0x0C;
    private static final int INT_VECTOR = 0x0D;
    private static final int UINT_VECTOR = 0x0E;
    private static final int DOUBLE_VECTOR = 0x0F;
    private static final int OBJECT_VECTOR = 0x10;
    private static final int DICTIONARY = 0x11;

    private static final Value EMPTY_TEXT = Value.of("");
    private static final int SLOT_BYTES = 12;
    private static final int TRAITS_BYTES = 64;
    private static final int INDEX_BYTES = 56;

    /** A class: its name, the fields that all its objects have, and whether they may have more. */
    private record Traits(String className, List<String> sealed, boolean dynamic, long unpacked) {}

    private final AmfInput in;
    private final AmfBudget budget;
    private final AmfValues builder;
    private final References strings;
    private final References objects;
    private final List<Traits> classes = new ArrayList<>();

    Amf3(AmfInput in, AmfBudget budget) {
        this.in = in;
        this.budget = budget;
        this.builder = new AmfValues(budget);
        this.strings = new References(in, budget, Integer.MAX_VALUE);
        this.objects = new References(in, budget, Integer.MAX_VALUE);
    }

    @Override
    public String name() throws IOException {
        return in.name(string());
    }

    @Override
    public Value value(int depth) throws IOException {
        budget.value(depth);
        int marker = in.u8();
        return switch (marker) {
            case UNDEFINED -> builder.undefined(depth);
            case NULL -> Value.NULL;
            case FALSE -> AmfValues.FALSE;
            case TRUE -> AmfValues.TRUE;
            case INTEGER -> builder.integer((in.u29() << 3) >> 3);
            case DOUBLE -> builder.number(in.f64(), depth);
            case STRING -> builder.text(string(), depth);
            default -> referable(marker, depth);
        };
    }

    @Override
    public boolean metCycle() {
        return objects.metCycle();
    }

    /** A header's lowest bit is set if the thing itself follows, and clear if the rest is its number in a table. */
    private static boolean isReference(int header) {
        return (header & 1) == 0;
    }

    private Value string() throws IOException {
        int header = in.u29();
        if (isReference(header)) {
            return strings.get(header >> 1, 0);
        }
        return header == 1 ? EMPTY_TEXT : strings.add(0, () -> in.text(header >> 1));
    }

    private Value referable(int marker, int depth) throws IOException {
        if (marker > DICTIONARY) {
            throw in.damaged("AMF3 has no value of type " + marker);
        }
        int header = in.u29();
        return isReference(header)
                ? objects.get(header >> 1, depth)
                : objects.add(depth, () -> inline(marker, header >> 1, depth));
    }

    private Value inline(int marker, int header, int depth) throws IOException {
        return switch (marker) {
            case XML, XML_DOCUMENT ->
                builder.opaque(marker == XML ? "xml" : "xmlDocument", "source", in.text(header), depth);
            case DATE -> builder.date(in.f64(), depth);
            case BYTE_ARRAY -> builder.opaque("bytes", "base64", in.base64(header), depth);
            case ARRAY -> array(in.count(header), depth);
            case OBJECT -> object(traits(header), depth);
            case DICTIONARY -> dictionary(in.count(header), depth);
            default -> vector(marker, in.count(header), depth);
        };
    }

    private Value array(int denseLength, int depth) throws IOException {
        var keys = new ArrayList<String>();
        var values = new ArrayList<Value>();
        readDynamic(keys, values, depth + 1);
        boolean onlyDense = keys.isEmpty();
        for (int i = 0; i < denseLength; i++) {
            if (!onlyDense) {
                budget.hold(INDEX_BYTES);
                keys.add(Integer.toString(i));
            }
            values.add(value(depth + 1));
        }
        return onlyDense ? builder.list(values) : builder.array(denseLength, keys, values, depth);
    }

    private Traits traits(int header) throws IOException {
        if (isReference(header)) {
            if (header >> 1 >= classes.size()) {
                throw in.damaged("a reference names class " + (header >> 1) + " of only " + classes.size());
            }
            Traits known = classes.get(header >> 1);
            budget.unpack(known.unpacked());
            return known;
        }
        long before = budget.unpacked();
        String className = name();
        if ((header & 0b10) != 0) {
            String shown =
                    className.substring(0, Math.min(className.length(), 100)).replaceAll("\\p{Cc}", "?");
            throw in.damaged("only the game can read the externalizable class \"" + shown + "\"");
        }
        var sealed = new ArrayList<String>();
        for (int left = in.count(header >> 3); left > 0; left--) {
            budget.hold(SLOT_BYTES);
            sealed.add(name());
        }
        budget.hold(TRAITS_BYTES);
        var traits = new Traits(className, sealed, (header & 0b100) != 0, budget.unpacked() - before);
        classes.add(traits);
        return traits;
    }

    private Value object(Traits traits, int depth) throws IOException {
        int fieldDepth = builder.fieldDepth(traits.className(), depth);
        var values = new ArrayList<Value>();
        for (int left = traits.sealed().size(); left > 0; left--) {
            values.add(value(fieldDepth));
        }
        var names = new ArrayList<>(traits.sealed());
        if (traits.dynamic()) {
            readDynamic(names, values, fieldDepth);
        }
        return builder.object(traits.className(), names, values);
    }

    private void readDynamic(List<String> names, List<Value> values, int depth) throws IOException {
        for (String name = name(); !name.isEmpty(); name = name()) {
            names.add(name);
            values.add(value(depth));
        }
    }

    private Value vector(int marker, int length, int depth) throws IOException {
        in.skip(1); // Whether its length is fixed.
        if (marker == OBJECT_VECTOR) {
            name(); // Its items' class, which still enters the table of strings.
        }
        var items = new ArrayList<Value>();
        for (int i = 0; i < length; i++) {
            if (marker != OBJECT_VECTOR) {
                budget.value(depth + 1);
            }
            items.add(
                    switch (marker) {
                        case INT_VECTOR -> builder.integer(in.i32());
                        case UINT_VECTOR -> builder.integer(in.u32());
                        case DOUBLE_VECTOR -> builder.number(in.f64(), depth + 1);
                        default -> value(depth + 1);
                    });
        }
        return builder.list(items);
    }

    private Value dictionary(int size, int depth) throws IOException {
        in.skip(1); // Whether its keys are weak.
        var keys = new ArrayList<Value>();
        var values = new ArrayList<Value>();
        for (int i = 0; i < size; i++) {
            keys.add(value(depth + 1));
            values.add(value(depth + 1));
        }
        return builder.dictionary(keys, values, depth);
    }
}
