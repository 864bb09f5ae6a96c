# The engine reads blade-ink's private state by reflection.
-keep class com.bladecoder.ink.runtime.** { <fields>; }
-keepclassmembers class com.bladecoder.ink.runtime.Story { void restoreStateSnapshot(); }
-keepclassmembers enum com.bladecoder.ink.runtime.** {
    public static **[] values();
    public static ** valueOf(java.lang.String);
}
