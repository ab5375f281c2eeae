import pandas as pd
import pytest

from floorcert.reproduction.studies.lattice.findings import censoring


@pytest.mark.parametrize(("labels", "holds"), [([None, 5, 4], True), ([None, None, None], False), ([6, 5, 4], False)])
def test_a_method_that_always_refuses_does_not_bear_out_the_finding(labels, holds):
    table = pd.DataFrame({"size": [10, 25, 50], "kind": "zero_margin", "required_n": labels})
    assert censoring(table).to_dict("records") == [{"kind": "zero_margin", "only_coarsest_censored": holds}]
