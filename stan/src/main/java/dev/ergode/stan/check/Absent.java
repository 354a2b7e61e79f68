package dev.ergode.stan.check;

import dev.ergode.stan.syntax.Node;
import java.util.List;

/** The functions of Stan 2.39 that Ergode lacks, so that it can refuse them as such. */
public final class Absent {
    public static final List<String> NAMES = List.of(
            "arg",
            "complex_schur_decompose",
            "complex_schur_decompose_t",
            "complex_schur_decompose_u",
            "conj",
            "eigendecompose",
            "eigenvalues",
            "eigenvectors",
            "fft",
            "fft2",
            "get_imag",
            "get_real",
            "inv_fft",
            "inv_fft2",
            "norm",
            "polar",
            "proj",
            "to_complex",
            "generate_laplace_options",
            "wiener_lcdf_unnorm",
            "wiener_lccdf_unnorm");

    private Absent() {}

    /** Comes before the arguments are checked, since some of these take functions. */
    static void refuse(Node call, Functions functions) {
        String name = call.text();
        if ((NAMES.contains(name) || name.startsWith("laplace_marginal") || name.startsWith("laplace_latent"))
                && !functions.exists(name)
                && !functions.exists(name + "_lpdf")) {
            throw call.span()
                    .error(
                            "Ergode does not have Stan's function " + name,
                            "docs/stan-functions.md lists those that it has.");
        }
    }
}
