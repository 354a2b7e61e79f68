package dev.ergode.numerics;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** Chooses the kernels, once. The system property {@code ergode.kernels=scalar} forces the fallback. */
final class KernelChoice {
    static final Kernels KERNELS = choose();

    private KernelChoice() {}

    private static Kernels choose() {
        if ("scalar".equals(System.getProperty("ergode.kernels"))) {
            return new ScalarKernels();
        }
        Optional<String> obstacle = obstacle();
        if (obstacle.isEmpty()) {
            return new VectorKernels(VectorKernels.CELLS_WORTH_COMPILING);
        }
        System.getLogger("dev.ergode")
                .log(System.Logger.Level.WARNING, "Ergode is using its slower scalar kernels: " + obstacle.get());
        return new ScalarKernels();
    }

    /** Without C2, or without fused multiply-add in hardware, vector code is far slower than scalar code. */
    private static Optional<String> obstacle() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return Optional.of("start Java with --add-modules jdk.incubator.vector");
        }
        try {
            HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            if (!isSet(vm, "UseCompiler", "true") || !isSet(vm, "TieredStopAtLevel", "4")) {
                return Optional.of("the C2 compiler is switched off");
            }
            if (!isSet(vm, "UseFMA", "true")) {
                return Optional.of("this processor has no fused multiply-add");
            }
        } catch (IllegalArgumentException | LinkageError e) {
            return Optional.of("this JVM does not show HotSpot's options (" + e + ")");
        }
        return VectorKernels.LANES >= 2 ? Optional.empty() : Optional.of("this processor has no vectors of doubles");
    }

    private static boolean isSet(HotSpotDiagnosticMXBean vm, String option, String value) {
        return vm.getVMOption(option).getValue().equals(value);
    }
}
