package dev.ergode.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Kernels;
import dev.ergode.regression.Regression;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import dev.ergode.space.Parameter;
import dev.ergode.space.Space;
import dev.ergode.study.Study;
import dev.ergode.table.Table;
import io.jhdf.HdfFile;
import io.jhdf.api.Group;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
    @TempDir
    Path folder;

    @Test
    void anArrayKeepsItsIndexesInNetCdf() {
        List<String> names = List.of("a.1.1", "a.2.1", "a.1.2", "a.2.2", "a.1.3", "a.2.3", "draw");
        Fit fit = Sampler.nuts().seed(1).draws(5).sample(Potential.of(names, (x, gradient) -> {
            System.arraycopy(x, 0, gradient, 0, x.length);
            return Kernels.best().dot(x, x) / 2;
        }));
        Export.arviz(fit, Optional.empty(), folder.resolve("fit.nc"));
        try (HdfFile file = new HdfFile(folder.resolve("fit.nc"))) {
            assertThat(((double[][][][]) file.getDatasetByPath("posterior/a").getData())[2][4][0][1])
                    .isEqualTo(fit.draws("a.1.2")[2][4]);
            assertThat((double[][]) file.getDatasetByPath("posterior/draw_").getData())
                    .isDeepEqualTo(fit.draws("draw"));
        }
    }

    @Test
    void netCdfKeepsEveryNameThatItCanHold() throws IOException {
        Path draws = Files.writeString(folder.resolve("draws.csv"), "lp__,a/b__,z.real\n" + "1,2,3\n".repeat(9));
        Path file = folder.resolve("fit.nc");
        Export.arviz(Fit.open(draws), Optional.empty(), file);
        try (HdfFile written = new HdfFile(file)) {
            assertThat(((Group) written.getChild("posterior")).getChildren()).containsKey("z.real");
        }
        Files.writeString(draws, "lp__,,x\n" + "1,2,3\n".repeat(9));
        assertThatThrownBy(() -> Export.arviz(Fit.open(draws), Optional.empty(), file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no name");
    }

    @Test
    void aFailedExportForGetDistLeavesTheEarlierOne() throws IOException {
        Potential normal = Potential.of(1, (x, gradient) -> (gradient[0] = x[0]) * x[0] / 2);
        Path root = folder.resolve("fit");
        Export.getDist(Sampler.nuts().seed(1).chains(1).draws(5).sample(normal), Map.of(), root);
        String earlier = Files.readString(folder.resolve("fit_1.txt"));
        Files.createDirectory(folder.resolve("fit_3.txt"));
        assertThatThrownBy(() -> Export.getDist(Sampler.nuts().seed(2).draws(5).sample(normal), Map.of(), root))
                .hasMessageContaining("fit_3.txt");
        assertThat(folder.resolve("fit_1.txt")).hasContent(earlier);
        assertThat(folder.resolve("fit_2.txt")).doesNotExist();
    }

    @Test
    void noHeadingIsRepeated() throws IOException {
        Path table = Files.writeString(folder.resolve("t.csv"), "y,lp__,draw__\n0,1,2\n1,3,1\n0,2,5\n1,1,1\n");
        Fit fit = Sampler.nuts().seed(1).draws(5).sample(Regression.of("y").on(Table.read(table)));
        Export.csv(fit, folder.resolve("draws.csv"));
        assertThat(Files.readAllLines(folder.resolve("draws.csv")).getFirst())
                .startsWith("chain__,draw__,intercept,params_lp__,params_draw__,lp__,");
    }

    @Test
    void noTextBecomesAFormulaAndNumbersStayNumbers() throws IOException {
        Study study = Study.minimize(Space.of(Parameter.real("=name", -2, -1), Parameter.choice("c", "@SUM(A1)")))
                .seed(1)
                .start();
        study.fail(study.ask().orElseThrow().number(), " -2+3;=cmd");
        study.tell(study.ask().orElseThrow().number(), -5);
        Export.csv(study, folder.resolve("trials.csv"));
        List<String> lines = Files.readAllLines(folder.resolve("trials.csv"));
        assertThat(lines.getFirst()).isEqualTo("trial,state,value,seconds,cause,'=name,c");
        assertThat(lines.get(1)).matches("0,failed,,[\\d.E-]+,' -2\\+3;'=cmd,-1\\.\\d+,'@SUM\\(A1\\)");
        assertThat(lines.get(2)).startsWith("1,complete,-5,");
    }
}
