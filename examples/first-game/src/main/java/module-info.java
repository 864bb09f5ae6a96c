module org.example.firstgame {
    requires dev.kagari.api;
}
