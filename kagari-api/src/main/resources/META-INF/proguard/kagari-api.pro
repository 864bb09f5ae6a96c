# Errors name the kind of a value or a step.
-keepnames class dev.kagari.api.Value$*, dev.kagari.api.story.Step$*
-keepattributes InnerClasses,EnclosingMethod

-keepclassmembers enum dev.kagari.** {
    public static **[] values();
    public static ** valueOf(java.lang.String);
}
