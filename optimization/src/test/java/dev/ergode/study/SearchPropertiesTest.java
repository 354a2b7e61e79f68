package dev.ergode.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.search.Acquisition;
import dev.ergode.search.Model;
import dev.ergode.space.Space;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.DoubleRange;

/** Apart from JUnit's tests, since jqwik heeds only its own tags. */
@Tag("slow")
class SearchPropertiesTest {
    @Property(seed = "1", tries = 100)
    void aQuadraticIsLocatedToAHundredthOfItsRangeInFifteenEvaluations(
            @ForAll @DoubleRange(min = -3, max = 7) double optimum, @ForAll long seed) {
        Trial best =
                Study.minimize(Space.box(1, -3, 7)).budget(15).seed(seed).run(p -> Math.pow(p.real("x1") - optimum, 2));
        assertThat(best.point().real("x1")).isCloseTo(optimum, within(0.1));
    }

    @Property(seed = "2", tries = 30)
    void everyCombinationOfSettingsDescends(
            @ForAll Acquisition acquisition, @ForAll Model model, @ForAll boolean plain, @ForAll long seed) {
        Plan plan = Study.minimize(Studies.CUBE)
                .budget(40)
                .seed(seed)
                .acquisition(acquisition)
                .surrogate(model)
                .plain(plain);
        assertThat(plan.run(Studies::bowl).value()).isLessThan(plain ? 1 : 0.3);
    }
}
