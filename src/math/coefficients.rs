//! The kernels' polynomials. Written by `tools/fit_polynomials.py`: do not edit.

/// Coefficients, from the highest power down.
pub trait Coefficients: Sized + 'static {
    /// 2 atanh(s)/s in z = s², on [0, 0.0401].
    const ATANH: &[Self];
    /// atan(s)/s in z = s², on [0, 0.1716].
    const ATAN: &[Self];
    /// −ln(1 − g)/g in g, on [-0.4143, 0.293].
    const LN: &[Self];
    /// 2ʳ in r, on [-0.5, 0.5].
    const EXP2: &[Self];
    /// eʳ in r, on [-0.347, 0.3471].
    const EXP: &[Self];
    /// ((1 + t) ln(1 + t) + (1 − t) ln(1 − t))/t² in z = t², on [0, 0.2501].
    const JENSEN_NEAR: &[Self];
    /// (2 − w) ln(2 − w) in w, on [0, 0.5].
    const JENSEN_FAR: &[Self];
}

#[rustfmt::skip]
#[allow(clippy::approx_constant, clippy::excessive_precision)]
impl Coefficients for f32 {
    // The fitted part's relative error is 7.1e-07.
    const ATANH: &[Self] = &[
        2.9959197e-01,
        3.997891e-01,
        6.6666714e-01,
        2.0,
    ];
    // The fitted part's relative error is 1.4e-06.
    const ATAN: &[Self] = &[
        8.520153e-02,
        -1.402407e-01,
        1.9991234e-01,
        -3.3333287e-01,
        1.0,
    ];
    // The fitted part's relative error is 1.3e-06.
    const LN: &[Self] = &[
        1.1659573e-01,
        1.85757625e-01,
        2.05256874e-01,
        2.49201736e-01,
        3.331354e-01,
        5.000088e-01,
        1.00000103e+00,
    ];
    // The fitted part's relative error is 1.2e-07.
    const EXP2: &[Self] = &[
        1.3390863e-03,
        9.676032e-03,
        5.550357e-02,
        2.4022107e-01,
        6.931472e-01,
        1.0000001e+00,
    ];
    // The fitted part's relative error is 1.4e-07.
    const EXP: &[Self] = &[
        1.39267763e-03,
        8.3632557e-03,
        4.166655e-02,
        1.6666577e-01,
        5e-01,
        1.0,
        1.0,
    ];
    // The fitted part's relative error is 1.2e-06.
    const JENSEN_NEAR: &[Self] = &[
        5.014062e-02,
        6.42342e-02,
        1.6679203e-01,
        9.99999e-01,
    ];
    // The fitted part's relative error is 5.1e-08.
    const JENSEN_FAR: &[Self] = &[
        5.40988e-03,
        8.979496e-03,
        4.20592445e-02,
        2.49952714e-01,
        -1.6931451e+00,
        1.38629435e+00,
    ];
}

#[rustfmt::skip]
#[allow(clippy::approx_constant, clippy::excessive_precision)]
impl Coefficients for f64 {
    // The fitted part's relative error is 4.1e-15.
    const ATANH: &[Self] = &[
        1.511848710872457e-01,
        1.5283703752403147e-01,
        1.8184610246294064e-01,
        2.2222182776674482e-01,
        2.857142883604555e-01,
        3.9999999999335556e-01,
        6.666666666666694e-01,
        2.0,
    ];
    // The fitted part's relative error is 9.9e-17.
    const ATAN: &[Self] = &[
        -1.9174543572021332e-02,
        3.922974453661223e-02,
        -5.085383488842831e-02,
        5.8581362519061465e-02,
        -6.664509989818045e-02,
        7.692183087342026e-02,
        -9.09090457366906e-02,
        1.1111111015146714e-01,
        -1.428571428466518e-01,
        1.9999999999995513e-01,
        -3.333333333333333e-01,
        1.0,
    ];
    // A division is cheaper than so long a polynomial.
    const LN: &[Self] = &[];
    // The fitted part's relative error is 9.9e-18.
    const EXP2: &[Self] = &[
        4.4558179083360645e-10,
        7.074194297288521e-09,
        1.0178057087733941e-07,
        1.3215432535912375e-06,
        1.5252733841556773e-05,
        1.5403530463724353e-04,
        1.333355814640647e-03,
        9.618129107587256e-03,
        5.5504108664821625e-02,
        2.4022650695910158e-01,
        6.931471805599453e-01,
        1e+00,
    ];
    // The fitted part's relative error is 2.4e-16.
    const EXP: &[Self] = &[
        2.510155468143588e-08,
        2.762024917931848e-07,
        2.755726568111821e-06,
        2.4801520957597297e-05,
        1.9841269865212094e-04,
        1.3888888917431756e-03,
        8.333333333329458e-03,
        4.166666666662369e-02,
        1.6666666666666669e-01,
        5.000000000000001e-01,
        1.0,
        1.0,
    ];
    // The fitted part's relative error is 1.9e-15.
    const JENSEN_NEAR: &[Self] = &[
        1.5394394706285076e-02,
        -2.856353569740857e-03,
        9.557860490156686e-03,
        7.663685834534135e-03,
        1.1082321227179746e-02,
        1.5143270285398573e-02,
        2.2222672601301334e-02,
        3.571427144856056e-02,
        6.666666689731593e-02,
        1.66666666665218e-01,
        1.0000000000000016e+00,
    ];
    // The fitted part's relative error is 1.4e-16.
    const JENSEN_FAR: &[Self] = &[
        1.686727495142377e-05,
        -1.522811604248035e-05,
        4.44165641747688e-05,
        4.108866832462482e-05,
        1.445362547622266e-04,
        3.707246803009871e-04,
        1.0418942814395512e-03,
        3.1249734554722806e-03,
        1.0416668643775917e-02,
        4.16666665793737e-02,
        2.500000000019959e-01,
        -1.6931471805599632e+00,
        1.3862943611198906e+00,
    ];
}
