import org.jspecify.annotations.NullMarked;

@NullMarked
module org.example.zipsaves {
    requires dev.kagari.api;

    provides dev.kagari.api.storage.BackendProvider with
            org.example.zipsaves.ZipProvider;
}
