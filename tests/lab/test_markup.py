from neuron_lab.draw.markup import brief, formula, tag, with_indices


def test_a_layer_index_stands_above_the_neurons_and_attributes_are_left_alone():
    label = tag("b", "w⁽²⁾₁,₁₂, x₁", aria_label="w⁽²⁾₁₃")
    assert with_indices(label) == (
        '<b aria-label="w⁽²⁾₁₃"><var>w<var><sup>⁽²⁾</sup><sub>₁,₁₂</sub></var></var>, x₁</b>'
    )


def test_text_around_a_symbol_stays_text():
    line = formula("<b>z⁽¹⁾ > 0")
    assert "&lt;b&gt;" in line
    assert "<var>z<var><sup>⁽¹⁾</sup><sub></sub></var></var> &gt; 0" in line


def test_a_label_gives_up_decimals_as_it_grows_and_never_claims_to_be_zero():
    values = [0.5, -12.34, 123.4, -123456, -0.001, 0]
    assert [brief(v) for v in values] == ["0.50", "−12.3", "123", "−1×10⁵", "≈0", "0.00"]
