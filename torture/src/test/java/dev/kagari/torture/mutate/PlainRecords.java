package dev.kagari.torture.mutate;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.pitest.reloc.asm.ClassReader;
import org.pitest.reloc.asm.ClassVisitor;
import org.pitest.reloc.asm.ClassWriter;
import org.pitest.reloc.asm.Opcodes;
import org.pitest.reloc.asm.RecordComponentVisitor;

/** Takes the annotations off the components of core's records, since JDK 17 fails or crashes on redefining those. */
final class PlainRecords implements ClassFileTransformer {
    @Override
    public byte[] transform(
            ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain, byte[] bytes) {
        if (name == null || !name.startsWith("dev/kagari/core/")) {
            return null;
        }
        var plain = new ClassWriter(0);
        var stripper = new ClassVisitor(Opcodes.ASM9, plain) {
            @Override
            public RecordComponentVisitor visitRecordComponent(String component, String type, String signature) {
                plain.visitRecordComponent(component, type, null).visitEnd();
                return null;
            }
        };
        new ClassReader(bytes).accept(stripper, 0);
        return plain.toByteArray();
    }
}
