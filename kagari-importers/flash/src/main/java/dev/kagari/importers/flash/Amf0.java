package dev.kagari.importers.flash;

import dev.kagari.api.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads AMF0, which ActionScript 1 and 2 write. */
final class Amf0 implements Amf {
    private static final int NUMBER = 0x00;
    private static final int BOOLEAN = 0x01;
    private static final int STRING = 0x02;
    private static final int OBJECT = 0x03;
    private static final int NULL = 0x05;
    private static final int UNDEFINED = 0x06;
    private static final int REFERENCE = 0x07;
    private static final int ECMA_ARRAY = 0x08;
    private static final int OBJECT_END = 0x09;
    private static final int STRICT_ARRAY = 0x0A;
    private static final int DATE = 0x0B;
    private static final int LONG_STRING = 0x0C;
    private static final int UNSUPPORTED = 0x0D;
    private static final int XML = 0x0F;
    private static final int TYPED_OBJECT = 0x10;
    private static final int SWITCH_TO_AMF3 = 0x11;

    private static final int TIME_ZONE_BYTES = 2;

    private final AmfInput in;
    private final AmfBudget budget;
    private final AmfValues builder;
    private final References references;
    private final Amf3 amf3;

    Amf0(AmfInput in, AmfBudget budget) {
        this.in = in;
        this.budget = budget;
        this.builder = new AmfValues(budget);
        this.references = new References(in, budget, 1 << Short.SIZE);
        this.amf3 = new Amf3(in, budget);
    }

    @Override
    public String name() throws IOException {
        return in.sharedName(in.u16());
    }

    /** In a SharedObject every value has a number, not only objects and arrays. */
    @Override
    public Value value(int depth) throws IOException {
        budget.value(depth);
        return references.add(depth, () -> read(in.u8(), depth));
    }

    @Override
    public boolean metCycle() {
        return references.metCycle() || amf3.metCycle();
    }

    private Value read(int marker, int depth) throws IOException {
        return switch (marker) {
            case NUMBER -> builder.number(in.f64(), depth);
            case BOOLEAN -> in.u8() == 0 ? AmfValues.FALSE : AmfValues.TRUE;
            case STRING -> builder.text(in.text(in.u16()), depth);
            case LONG_STRING -> builder.text(in.text(in.u32()), depth);
            case NULL -> Value.NULL;
            case UNDEFINED -> builder.undefined(depth);
            case UNSUPPORTED -> builder.opaque("unsupported", "marker", Value.of(marker), depth);
            case REFERENCE -> references.get(in.u16(), depth);
            case OBJECT -> object("", depth);
            case TYPED_OBJECT -> object(name(), depth);
            case ECMA_ARRAY -> ecmaArray(depth);
            case STRICT_ARRAY -> strictArray(depth);
            case DATE -> date(depth);
            case XML -> builder.opaque("xml", "source", in.text(in.u32()), depth);
            case SWITCH_TO_AMF3 -> amf3.value(depth);
            default -> throw in.damaged("AMF0 has no value of type " + marker);
        };
    }

    private Value date(int depth) throws IOException {
        Value date = builder.date(in.f64(), depth);
        in.skip(TIME_ZONE_BYTES);
        return date;
    }

    private Value object(String className, int depth) throws IOException {
        var names = new ArrayList<String>();
        var values = new ArrayList<Value>();
        readFields(names, values, builder.fieldDepth(className, depth));
        return builder.object(className, names, values);
    }

    private Value ecmaArray(int depth) throws IOException {
        long length = in.u32();
        var keys = new ArrayList<String>();
        var values = new ArrayList<Value>();
        readFields(keys, values, depth + 1);
        return builder.array(length, keys, values, depth);
    }

    private Value strictArray(int depth) throws IOException {
        var items = new ArrayList<Value>();
        for (int left = in.count(in.u32()); left > 0; left--) {
            items.add(value(depth + 1));
        }
        return builder.list(items);
    }

    private void readFields(List<String> names, List<Value> values, int depth) throws IOException {
        // A field may have the empty name too.
        for (String name = name(); !(name.isEmpty() && in.takes(OBJECT_END)); name = name()) {
            names.add(name);
            values.add(value(depth));
        }
    }
}
