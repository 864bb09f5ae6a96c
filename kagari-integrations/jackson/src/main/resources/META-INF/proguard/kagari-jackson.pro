# A save holds the names of fields, constants and sealed subtypes, and any class may be saved. So the classes that a game
# uses keep those names. Methods and static fields are still renamed, and unused classes and methods removed.
-keep,allowshrinking class !dev.kagari.**,!com.fasterxml.**,!org.snakeyaml.**,!com.bladecoder.**,!androidx.**,!com.google.android.**,**
# An interface may be named only in a field's type arguments, and an outer class only by those nested in it.
-keep interface !dev.kagari.**,!com.fasterxml.**,!org.snakeyaml.**,!com.bladecoder.**,!androidx.**,!com.google.android.**,**
-if class !dev.kagari.**,!com.fasterxml.**,!org.snakeyaml.**,!com.bladecoder.**,!androidx.**,!com.google.android.**,**$*
-keep class <7>
-keepclassmembers class !dev.kagari.**,!com.fasterxml.**,!org.snakeyaml.**,!com.bladecoder.**,!androidx.**,!com.google.android.**,** {
    !static !transient <fields>;
    <init>();
    public static final ** INSTANCE;
}
-keepclassmembers enum !dev.kagari.**,!com.fasterxml.**,!org.snakeyaml.**,!com.bladecoder.**,!androidx.**,!com.google.android.**,** {
    <fields>;
    public static **[] values();
    public static ** valueOf(java.lang.String);
}
-keepclassmembers class !dev.kagari.**,!com.fasterxml.**,!org.snakeyaml.**,!com.bladecoder.**,!androidx.**,!com.google.android.**,** extends java.lang.Record { <init>(...); }
-keepclassmembers class !dev.kagari.**,!com.fasterxml.**,!org.snakeyaml.**,!com.bladecoder.**,!androidx.**,!com.google.android.**,** extends com.android.tools.r8.RecordTag { <init>(...); }
-keepclassmembers class !dev.kagari.**,!com.fasterxml.**,!org.snakeyaml.**,!com.bladecoder.**,!androidx.**,!com.google.android.**,** { @com.fasterxml.jackson.annotation.* *; }
-keepattributes Signature,InnerClasses,EnclosingMethod,MethodParameters,PermittedSubclasses,Record,RuntimeVisible*Annotations,AnnotationDefault

# How the mapper knows a record, a kind of value, and Kotlin's objects.
-keep class dev.kagari.jackson.Records$Sample,dev.kagari.jackson.TypeIndex$Erased,com.android.tools.r8.RecordTag
-keep class dev.kagari.api.Value,dev.kagari.api.Value$*
-keep class kotlin.Metadata

# Jackson's own reflection.
-keep,allowobfuscation class com.fasterxml.jackson.core.type.TypeReference
-keep,allowobfuscation class * extends com.fasterxml.jackson.core.type.TypeReference
-keep @interface com.fasterxml.jackson.** { *; }
-keepclassmembers enum com.fasterxml.jackson.** {
    <fields>;
    public static **[] values();
}
-dontwarn java.beans.ConstructorProperties,java.beans.Transient,org.w3c.dom.bootstrap.DOMImplementationRegistry
