import copy
import functools
import re

import numpy as np
import pandas as pd
import pytest
import torch
from pytest import approx
from torch import nn
from torch.nn import functional as F
from torch.nn.utils import parametrizations, prune

from relusite import Network, Plane, regions

X = np.random.default_rng(0).normal(1, 2, (40, 3))
POINTS = np.vstack([X, X * 300])


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(0)


class Own(nn.Module):
    """Three layers, declared out of order, and any `forward`."""

    def __init__(self, steps):
        super().__init__()
        self.c, self.b, self.a = nn.Linear(5, 2), nn.Linear(5, 5), nn.Linear(3, 5)
        self.steps = steps

    def forward(self, x):
        return self.steps(self, x)


def around(step):
    return Own(lambda m, x: m.c(step(m.b(F.relu(m.a(x))))))


def outputs(model, points=POINTS):
    with torch.no_grad():
        return model.eval().double()(torch.tensor(points)).numpy().reshape(len(points), -1)


def test_a_sequential_of_every_activation():
    shared = nn.ReLU(inplace=True)
    kinds = nn.LeakyReLU(0.2), shared, nn.Tanh(), nn.ELU(), nn.GELU(), nn.SiLU(), nn.Softplus()
    model = nn.Sequential(
        nn.Flatten(),
        nn.Linear(3, 9, bias=False),
        nn.BatchNorm1d(9),
        shared,
        nn.Dropout(),
        *(nn.Sequential(nn.Linear(9, 9), kind) for kind in kinds),
        nn.Tanh(),
        nn.Linear(9, 4),
        nn.Identity(),
        nn.Linear(4, 2),
        nn.Sigmoid(),
    )
    model(torch.tensor(X).float())  # gives the batch norm its statistics
    net = Network.from_torch(model)
    assert net.sizes == (3, *[9] * 9, 2) and net.activations[-1].name == "sigmoid"
    assert net(POINTS) == approx(outputs(model), abs=1e-10)


def test_plain_weights_are_copied_to_the_last_digit():
    model = nn.Sequential(nn.Linear(3, 1500), nn.ReLU(), nn.Linear(1500, 2)).double()
    for (weights, biases), layer in zip(Network.from_torch(model).layers, model[::2]):
        assert (weights.tolist(), biases.tolist()) == (layer.weight.tolist(), layer.bias.tolist())


@pytest.mark.parametrize(
    "step, name, leak",
    [
        (torch.relu, "relu", 0),
        (lambda z: z.relu(), "relu", 0),
        (lambda z: (z.relu_(), z)[1], "relu", 0),
        (lambda z: (F.relu(z, inplace=True), z)[1], "relu", 0),
        (lambda z: torch.relu(input=z), "relu", 0),
        (lambda z: z.clamp(min=0), "relu", 0),
        (lambda z: torch.max(z, torch.zeros_like(z)), "relu", 0),
        (lambda z: F.relu(z - 1) * 2 + F.softplus(torch.ones(5)), "relu", 0),
        (lambda z: F.leaky_relu(z, 0.3), "leaky_relu", 0.3),
        (nn.PReLU(init=-0.5), "leaky_relu", -0.5),
        (torch.abs, "leaky_relu", -1),
        (torch.tanh, "tanh", None),
    ],
)
def test_an_own_forward(step, name, leak):
    model = around(step)
    net = Network.from_torch(model)
    assert (net.sizes, net.activations[1].name, net.activations[1].leak) == (
        (3, 5, 5, 2),
        name,
        leak,
    )
    model.prelu = step  # so that it is made float64 too
    assert net(POINTS) == approx(outputs(model), rel=1e-6)


def test_casts_constants_and_a_squeezed_output():
    shift = torch.tensor([1.0, 2.0, 3.0])
    model = Own(lambda m, x: m.c(m.a((x.float() - shift).to(torch.float32) / 3).relu())[:, 0])
    model.register_forward_pre_hook(lambda _, inputs: inputs[0].type(torch.FloatTensor))
    wanted = model(torch.tensor(X)).detach().numpy()
    assert Network.from_torch(model)(X).ravel() == approx(wanted, abs=1e-5)


@pytest.mark.parametrize("last", [nn.Softmax(1), nn.LogSoftmax(-1), nn.Sigmoid()])
def test_a_final_softmax_or_sigmoid_changes_no_class(last):
    model = nn.Sequential(nn.Linear(3, 8), nn.ReLU(), nn.Linear(8, 3), last)
    net = Network.from_torch(model)
    assert net.scores()(POINTS) == approx(outputs(model[:-1]))
    assert net.classify(X).tolist() == outputs(model, X).argmax(axis=1).tolist()
    plane = Plane(*X[:3])
    assert len(regions(net.scores().on(plane), plane.box)) > 1


@pytest.mark.parametrize("given", [slice(None), 0], ids=["batch", "one"])
def test_a_convolution(given):
    model = nn.Sequential(
        nn.Conv2d(1, 3, 3, padding=1, padding_mode="reflect"),
        nn.BatchNorm2d(3),
        nn.ReLU(),
        nn.AvgPool2d(2),
        nn.Conv2d(3, 4, 2, stride=2),
        nn.ReLU(),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(4, 10),
    )
    images = torch.randn(6, 1, 8, 8, requires_grad=True)
    model(images)
    net = Network.from_torch(model, images[given])
    assert net.sizes == (64, 192, 16, 10)
    assert net(images) == approx(outputs(model, images.detach().double().numpy()))
    with pytest.raises(ValueError, match="Pass example="):
        Network.from_torch(model)
    with pytest.raises(ValueError, match="too large.* 25,000,000"):
        Network.from_torch(model, torch.zeros(1, 1, 64, 64))
    with pytest.raises(ValueError, match=r"model\[0\] \(Conv2d\) is too large: it makes 150,528"):
        Network.from_torch(model, torch.zeros(1, 1, 224, 224))


def test_lenet_is_within_the_limit():
    first, second = nn.Conv2d(1, 6, 5, padding=2), nn.Conv2d(6, 16, 5)
    shrink = nn.Sequential(nn.ReLU(), nn.AvgPool2d(2))
    model = nn.Sequential(first, shrink, second, shrink, nn.Flatten(), nn.Linear(400, 120))
    images = np.random.default_rng(0).random((3, 1, 28, 28))
    assert Network.from_torch(model, images)(images) == approx(outputs(model, images))


def test_examples_as_a_table_or_a_flat_list():
    table = pd.DataFrame(X, columns=list("abc"))
    assert Network.from_torch(nn.Linear(3, 1), table).input_names == ("a", "b", "c")
    assert Network.from_torch(nn.Linear(1, 2), [1, 2, 3]).sizes == (1, 2)
    flat = Own(lambda m, x: torch.outer(x, torch.ones(3)))
    assert Network.from_torch(flat, [1, 2]).sizes == (1, 3)


def test_a_models_own_weights_do_not_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr("relusite.exchange.pytorch.chain.MAX_WEIGHTS", 0)
    assert Network.from_torch(around(F.relu)).sizes == (3, 5, 5, 2)


def test_a_plain_model_is_not_touched_even_while_it_is_copied():
    model, modes = nn.Sequential(nn.Linear(3, 1)), []

    class Spy(nn.Module):
        def forward(self, x):
            modes.append((self.training, model.training))
            return x

    Network.from_torch(model.append(Spy()))
    assert set(modes) == {(False, True)}


NOTEBOOK = """
from collections import deque, namedtuple

class Slots:
    __slots__ = ["first"]

    def __init__(self, first):
        self.first = first

def helper(x):
    (lambda: spy(model.training))()
    return (lambda: model[1](model[0](x)))() + torch.zeros(4)

def with_default(x, *, whole=model):
    return whole[1](whole[0](x))

class Holder:
    def __init__(self, net):
        self.net, self.run = net, lambda x: self.net[1](self.net[0](x))
"""


@pytest.mark.parametrize(
    "forward",
    [
        "lambda x: helper(x)",
        "with_default",
        "Holder(model).run",
        "lambda x, f=helper: f(x)",
        "torch.no_grad()(model.forward)",
        "functools.partial(helper)",
        "lambda x, steps=[helper]: steps[0](x)",
        "lambda x, steps={'a': (helper,)}: steps['a'][0](x)",
        "lambda x, steps={helper}: next(iter(steps))(x)",
        "lambda x, steps=namedtuple('Steps', 'first')(helper): steps.first(x)",
        "lambda x, steps=deque([helper]): steps[0](x)",
        "lambda x, steps=Slots(helper): steps.first(x)",
        "functools.partial(lambda x, step: step(x), step=helper)",
    ],
)
def test_a_model_with_its_own_functions_is_not_touched_either(forward):
    model, seen = nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1d(4)), set()

    class Spy:
        def __call__(self, training):
            seen.add((training, model.training))

    scope = {"model": model, "spy": Spy(), "torch": torch, "functools": functools}
    exec(f"{NOTEBOOK}\nmodel.forward = {forward}", scope)
    net = Network.from_torch(model)
    assert seen <= {(False, True)}
    assert model[1].num_batches_tracked == 0 and net(POINTS) == approx(outputs(model))


def test_a_hook_collects_nothing_while_the_model_is_copied():
    model, collected = nn.Linear(3, 2), []
    model.register_forward_hook(lambda module, inputs, output: collected.append(np.shape(output)))
    assert Network.from_torch(model).sizes == (3, 2) and not collected


def test_a_class_that_runs_the_original_is_stopped_first():
    class Careless(nn.Sequential):
        def forward(self, x):
            return model[0](x)

    model = Careless(nn.BatchNorm1d(3))
    with pytest.raises(ValueError, match="through self"):
        Network.from_torch(model, X)
    assert model[0].num_batches_tracked == 0


def test_a_compiled_model_is_copied_without_compiling():
    def fail(*_):
        raise AssertionError("compiled")

    model = around(F.relu)
    assert Network.from_torch(torch.compile(model, backend=fail))(POINTS) == approx(outputs(model))
    whole = nn.Sequential(torch.compile(model, backend=fail))
    assert Network.from_torch(whole)(POINTS) == approx(outputs(model))


@pytest.mark.parametrize(
    "wrap",
    [
        parametrizations.spectral_norm,
        nn.utils.spectral_norm,
        parametrizations.weight_norm,
        lambda layer: prune.l1_unstructured(layer, "weight", 0.5),
    ],
)
@pytest.mark.parametrize("replaced", [False, True])
def test_the_model_is_left_as_it_was(wrap, replaced):
    model = nn.Sequential(wrap(nn.Linear(3, 30)), nn.BatchNorm1d(30), nn.ReLU(), nn.Dropout())
    if replaced:
        usual = model.forward
        model.forward = lambda x: 2 * usual(x)
    model(torch.tensor(X).float())
    model[2].eval()
    state, random_state = copy.deepcopy(model.state_dict()), torch.get_rng_state()
    net = Network.from_torch(model)
    assert torch.equal(torch.get_rng_state(), random_state)
    assert [each.training for each in [model, *model]] == [True, True, True, False, True]
    assert not any(each._forward_hooks for each in model.modules())
    for name, value in model.state_dict().items():
        assert value.dtype == state[name].dtype and torch.equal(value, state[name])
    assert net(POINTS) == approx(outputs(model))


def test_a_shift_after_the_last_activation_is_kept():
    model = Own(lambda m, x: m.a(x).relu() + 1)
    assert Network.from_torch(model)(POINTS) == approx(outputs(model))


def test_a_hook_is_followed():
    model = nn.Linear(3, 2)
    model.register_forward_hook(lambda module, inputs, output: output.relu() * 3)
    assert Network.from_torch(model)(POINTS) == approx(outputs(model))


@pytest.mark.parametrize(
    "layer",
    [
        nn.ReLU6(),
        nn.Hardtanh(-1e4, 1e4),
        nn.ELU(2),
        nn.GELU("tanh"),
        nn.Softplus(2),
        nn.Softmax(1),
        nn.LayerNorm(4),
        nn.MaxPool1d(3, 1, 1),
        nn.BatchNorm1d(4, track_running_stats=False),
    ],
    ids=str,
)
def test_other_layers_are_refused_by_name(layer):
    model = nn.Sequential(nn.Linear(2, 4), nn.Sequential(nn.Identity(), layer), nn.Linear(4, 1))
    with pytest.raises(ValueError, match=re.escape(f"model[1][1] ({type(layer).__name__})")):
        Network.from_torch(model)


@pytest.mark.parametrize("row", [1, 701, 1199])
def test_every_row_of_the_example_is_checked(row):
    example = np.random.default_rng(0).normal(size=(1200, 3))
    example[row, 1] = -999
    with pytest.raises(ValueError, match=r"model \(Own\): eq is not affine"):
        Network.from_torch(Own(lambda m, x: m.a(x.masked_fill(x == -999, 0))), example)


torch.manual_seed(0)  # for the models below


def diverged():
    layer = nn.Linear(2, 2)
    nn.init.constant_(layer.bias, np.nan)
    return layer


def outside_torch(z):
    return torch.from_numpy(np.sin(z.numpy()))


@pytest.mark.parametrize(
    "model, message",
    [
        (around(lambda z: z + z.relu()), r"model \(Own\): add is part of a skip connection"),
        (around(lambda z: z + 1e-5 * z.relu()), "add is part of a skip"),
        (Own(lambda m, x: torch.cat([m.a(x).relu(), x.tanh()], 1)), "cat is part of a skip"),
        (around(lambda z: z.clamp(min=-1e7)), "clamp is not affine"),
        (Own(lambda m, x: m.a(x).clamp(-40, 40).sigmoid()), "clamp is not affine"),
        (Own(lambda m, x: (m.a(x).relu(), x.tanh())[1]), "tanh is part of a skip"),
        (around(lambda z: z * z), "mul is not affine"),
        (Own(lambda m, x: m.a(x if x.sum() > 0 else -x)), "gt is not affine"),
        (around(lambda z: F.dropout(z)), "dropout is not affine"),
        (around(lambda z: F.prelu(z, torch.arange(5.0))), "prelu is not affine"),
        (around(lambda z: z - z.mean(0)), "mix the rows"),
        (Own(lambda m, x: m.a(x).softmax(0)), "mix the rows"),
        (around(outside_torch), "not affine|outside torch"),
        (Own(lambda m, x: (m.a(x), x)), r"^model \(Own\) returns a tuple.*: wrap it"),
        (Own(lambda m, x: m.a(x).sum()), "one row for each input"),
        (torch.jit.ScriptModule(), "TorchScript"),
        (diverged(), "model.bias must be finite"),
        (nn.LazyLinear(2), "lazy layer"),
        (nn.Linear(2, 2).state_dict(), "expected a torch.nn.Module, not OrderedDict"),
    ],
)
def test_refusals(model, message):
    random_state = torch.get_rng_state()
    with pytest.raises(ValueError, match=message):
        Network.from_torch(model)
    assert torch.equal(torch.get_rng_state(), random_state)
