# Android has no modules, and only the loading of plugins names them.
-dontwarn java.lang.Module,java.lang.ModuleLayer,java.lang.LayerInstantiationException,java.lang.module.**
