import dev.kagari.transforms.Histories;
import dev.kagari.transforms.Timings;
import dev.kagari.transforms.Transforms;
import org.jspecify.annotations.NullMarked;

/** The transforms, timings and history strategies that the presets use. */
@NullMarked
module dev.kagari.transforms {
    requires dev.kagari.api;

    provides dev.kagari.api.state.HistoryProvider with
            Histories.Diff,
            Histories.Whole;
    provides dev.kagari.api.storage.TimingProvider with
            Timings.Immediate,
            Timings.Debounced,
            Timings.Manual;
    provides dev.kagari.api.storage.TransformProvider with
            Transforms.Identity,
            Transforms.Truncate,
            Transforms.Strip;
}
